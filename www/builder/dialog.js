// A question that the page waits on. Enter and Escape both say no.

import { fill, h } from "../common/dom.js";
import { part } from "./parts.js";

const dialog = /** @type {HTMLDialogElement} */ (part("question"));
part("agree").onclick = () => dialog.close("agree");
part("refuse").onclick = () => dialog.close();

/** A file can be dropped while a question is open, and its own then waits. */
let last = Promise.resolve(false);

/** @param {string} heading @param {string[]} paragraphs @param {string} yes the label of the button that agrees */
export function ask(heading, paragraphs, yes) {
  return (last = last.then(async () => {
    part("question-heading").textContent = heading;
    fill(part("question-text"), ...paragraphs.map((text) => h("p", {}, text)));
    part("agree").textContent = yes;
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((closed) => (dialog.onclose = closed));
    return dialog.returnValue === "agree";
  }));
}
