// How far the build has come, and why it failed.

import { fill, set } from "../common/dom.js";
import { part } from "./parts.js";

const STALE = "before your last change";

/** @param {string} text @param {boolean} [isBusy] */
export function showStatus(text, isBusy = false) {
  part("status").textContent = text;
  part("progress").hidden = !isBusy;
}

/** @param {string} heading @param {unknown} error @param {HTMLElement[]} [remedy] */
export function showFailure(heading, error, remedy = []) {
  part("failure").hidden = false;
  part("failure-heading").textContent = heading;
  part("failure-message").textContent = /** @type {Error} */ (error).message;
  fill(part("remedy"), ...remedy);
  // Not while the owner types, which it would interrupt.
  if (!document.activeElement?.matches("textarea, [type=text]")) part("failure").scrollIntoView({ block: "nearest" });
}

export function hideFailure() {
  if (part("failure").matches(":focus-within")) part("name").focus({ preventScroll: true });
  part("failure").hidden = true;
}

/** @param {"empty" | "building" | "built" | "failed"} state */
export function showState(state) {
  part("frame").dataset.state = state;
  for (const id of ["options", "downloads", "preview", "jumps"]) part(id).hidden = state === "empty";
  for (const id of ["zip", "html"]) set(part(id), { "aria-disabled": state === "failed" });
  const isOld = state !== "built" && !!part("stage").querySelector("paper-explorer");
  part("preview-note").textContent = isOld ? STALE : "";
  part("understood-note").textContent = state === "failed" ? STALE : "";
  if (state !== "empty") return;
  part("understood").hidden = part("doubts").hidden = true;
  fill(part("stage"));
}
