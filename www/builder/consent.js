// Nothing that the command would hold back is published until the owner has agreed, for that column of that file.

import { idOf } from "./columns.js";
import { part } from "./parts.js";

/** @import { Column } from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (part("consent"));
part("agree").onclick = () => dialog.close("agree");
part("refuse").onclick = () => dialog.close();

/** @type {Set<string>} */
const agreed = new Set();

/** @param {Column[]} columns */
export const namesOf = (columns) => new Intl.ListFormat("en").format(columns.map(({ name }) => `“${name}”`));

/**
 * @param {Column[]} columns
 * @param {(column: Column) => string[]} filesOf
 */
export async function askToPublish(columns, filesOf) {
  const idsOf = (/** @type {Column} */ column) => filesOf(column).map((file) => idOf(file, column.name));
  const reasons = new Set(columns.map(({ reason }) => reason ?? "contact details"));
  part("consent-heading").textContent = `Publish ${namesOf(columns)}?`;
  part("consent-text").textContent =
    `papersift would leave this out (${[...reasons].join("; ")}). ` +
    "If you publish it, anyone who visits the site can read all its values, as they are written.";
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => (dialog.onclose = closed));
  if (dialog.returnValue !== "agree") return false;
  for (const id of columns.flatMap(idsOf)) agreed.add(id);
  return true;
}

/**
 * A column may also be published by a dropped papersift.toml, or by a choice that was made for another file.
 * @param {Column[]} columns
 */
export async function mayPublish(columns) {
  const unasked = columns.filter(({ name, exposedIn }) => exposedIn.some((file) => !agreed.has(idOf(file, name))));
  return !unasked.length || askToPublish(unasked, ({ exposedIn }) => exposedIn);
}
