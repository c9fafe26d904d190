// How far the build has come, and why it failed.

import { fill, set } from "../common/dom.js";
import { part } from "./parts.js";
import { t } from "./words.js";

const STALE = t("before your last change");
part("stage").dataset.empty = t("Your search will appear here.");

/** @param {string} text @param {boolean} [isBusy] */
export function showStatus(text, isBusy = false) {
  part("status").textContent = text;
  part("progress").hidden = !isBusy;
}

export const openSettings = () => set(part("more"), { open: true });

export function revealFailure() {
  part(part("toml-failure").hidden ? "failure" : "toml-failure").scrollIntoView({ block: "nearest" });
}

/** Not while the owner types, which it would interrupt. */
const revealUnlessTyping = () => document.activeElement?.matches("textarea, [type=text]") || revealFailure();

/** @param {Error} [error] */
function markSettings(error) {
  part("toml-failure").hidden = !error;
  part("toml-message").textContent = error?.message ?? "";
  set(part("toml"), { "aria-invalid": !!error });
}

/** @param {string} heading @param {unknown} cause the page's own words, or an error in English @param {HTMLElement[]} [remedy] */
export function showFailure(heading, cause, remedy = []) {
  const isError = cause instanceof Error;
  markSettings();
  part("failure").hidden = false;
  part("failure-heading").textContent = heading;
  part("failure-message").textContent = isError ? cause.message : String(cause);
  set(part("failure-message"), { lang: isError ? "en" : null });
  fill(part("remedy"), ...remedy);
  revealUnlessTyping();
}

/** @param {Error} error */
export function showSettingsFailure(error) {
  hideFailure();
  openSettings();
  markSettings(error);
  revealUnlessTyping();
}

export function hideFailure() {
  if (part("failure").matches(":focus-within")) part("name").focus({ preventScroll: true });
  part("failure").hidden = true;
  markSettings();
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
  part("next").hidden = part("understood").hidden = part("doubts").hidden = true;
  fill(part("stage"));
}
