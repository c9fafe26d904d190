// What an element tells its page.

/** @import { Context } from "../common/types.js" */

/** Longer than a slow typist's gap between two words. */
const SETTLE_MS = 1500;

/**
 * Also makes `papersift-settled` of a query's last answer: once it has stood a while, or the reader chooses or leaves.
 * @param {Pick<Context, "host" | "signal" | "memory">} element
 * @returns {{ emit: Context["emit"], unsettle(): void }}
 */
export function emitter({ host, signal, memory }) {
  /** @type {{ query: string } | undefined} */
  let standing;
  let timer = 0;

  function unsettle() {
    clearTimeout(timer);
    standing = undefined;
  }

  function settle() {
    const answer = standing;
    unsettle();
    // A filter or a further page answers the same text again.
    if (!answer || answer.query.trim() === memory.settled) return;
    if ((memory.settled = answer.query.trim())) emit("settled", answer, false);
  }

  /** @type {Context["emit"]} */
  function emit(name, detail, cancelable = true) {
    if (name === "select") settle();
    if (name === "query") {
      unsettle();
      standing = /** @type {{ query: string }} */ (detail);
      timer = window.setTimeout(settle, SETTLE_MS);
    }
    const event = new CustomEvent("papersift-" + name, { detail, bubbles: true, composed: true, cancelable });
    return host.dispatchEvent(event);
  }

  addEventListener("pagehide", settle, { signal });
  return { emit, unsettle };
}
