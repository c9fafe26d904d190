// A dropped papersift.toml takes the place of the owner's choices only after they have seen what it would publish.

import { ask } from "./dialog.js";
import { run } from "./jobs.js";
import { counted, listed, quoted, t } from "./words.js";

/** @import { Reading, Source } from "./types.js" */

/** @param {Reading} reading */
const publishedBy = ({ columns }) => columns.filter(({ becomes }) => becomes);

/** @param {Source[]} files @param {string} current @param {string} dropped */
async function effectsOf(files, current, dropped) {
  const read = (/** @type {string} */ toml) => run("read", { files, toml }, new AbortController().signal);
  const [before, after] = [await read(current), await read(dropped)];
  const known = new Set(publishedBy(before).map(({ file, name }) => file + "\n" + name));
  const added = new Set(
    publishedBy(after).flatMap(({ file, name }) => (known.has(file + "\n" + name) ? [] : quoted(name))),
  );
  const [old, papers] = [before, after].map(({ report }) => report.papers);
  return [
    added.size
      ? t("They publish {columns}, which you now leave out.", { columns: listed([...added], Infinity) })
      : t("They publish no further column."),
    ...(papers === old
      ? []
      : [t("The site would have {papers} in place of {old}.", { papers: counted(papers, "paper"), old })]),
  ];
}

/** @param {Source[]} files @param {string} current @param {string} dropped */
export async function mayReplace(files, current, dropped) {
  // If either cannot be read, the build says why.
  const effects = await effectsOf(files, current, dropped).catch(() => []);
  const text = t("The settings in the dropped papersift.toml would take the place of all those on this page.");
  return ask(t("Replace your settings?"), [text, ...effects], t("Replace"));
}
