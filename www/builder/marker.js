// Correcting how a text list is read: the owner marks the parts of one entry, and the builder derives its pattern.

import { button, fill, h } from "../common/dom.js";
import { run } from "./jobs.js";
import { field, part } from "./parts.js";
import { withInput } from "./settings.js";
import { t } from "./words.js";

/** @import { Piece } from "./types.js" */
/** @typedef {{ name: string, start: number, end: number }} Mark */

const PARTS = { title: "Title", authors: "Authors", year: "Year", venue: "Venue", url: "Link", abstract: "Abstract" };
/** Any entry will do, and a field that holds megabytes is slow. */
const SHOWN = 50_000;

/** The lines that the marks lie on, cut at the marks. @param {string} text @param {Mark[]} marks in order @returns {Piece[]} */
function entryOf(text, marks) {
  let at = text.slice(0, marks[0].start).lastIndexOf("\n") + 1;
  const pieces = marks.flatMap(({ name, start, end }) => [
    { text: text.slice(at, start) },
    { text: text.slice(start, (at = end)), name },
  ]);
  return [...pieces, { text: text.slice(at).split("\n", 1)[0] }];
}

/** @param {import("./choices.js").Choices} choices @returns {(lists: { name: string, text: string }[]) => void} */
export function marker(choices) {
  const [source, menu] = ["marker-text", "marker-file"].map(field);
  /** @type {{ name: string, text: string }[]} */
  let lists = [];
  /** @type {Mark[]} */
  let marks = [];
  let deriving = new AbortController();
  const say = (/** @type {string} */ text) => (part("marker-status").textContent = text);

  /** @param {Mark[]} next @returns {Piece[]} */
  function setMarks(next) {
    deriving.abort();
    marks = next.sort((a, b) => a.start - b.start);
    const pieces = marks.length ? entryOf(source.value, marks) : [];
    const labels = /** @type {Record<string, string>} */ (PARTS);
    fill(
      part("marker-entry"),
      ...pieces.map(({ text, name }) => (name ? h("mark", {}, h("b", {}, t(labels[name])), text) : text)),
    );
    say("");
    return pieces;
  }

  /** @param {string} name */
  async function mark(name) {
    const from = source.selectionStart ?? 0;
    const selected = source.value.slice(from, source.selectionEnd ?? 0);
    const [start, end] = [from + selected.length - selected.trimStart().length, from + selected.trimEnd().length];
    if (start >= end) return say(t("First select that part of one entry, in the text above."));
    const kept = marks.filter((other) => other.name !== name && (other.end <= start || other.start >= end));
    const pieces = setMarks([...kept, { name, start, end }]);
    if (!marks.some(({ name }) => name === "title" || name === "abstract"))
      return say(t("Now mark the title of the same entry."));
    const { signal } = (deriving = new AbortController());
    try {
      const pattern = await run("pattern", pieces, signal);
      choices.edit((settings) => withInput(settings, { pattern }));
      say(t("Every entry is now read as: {pattern}", { pattern }));
    } catch (error) {
      if (!signal.aborted)
        say(t("No pattern follows from these marks: {cause}.", { cause: /** @type {Error} */ (error).message }));
    }
  }

  function showText() {
    const text = (lists.find(({ name }) => name === menu.value)?.text ?? "").slice(0, SHOWN).replace(/\r\n?/g, "\n");
    if (text === source.value) return;
    source.value = text;
    setMarks([]);
  }

  // The selection stays in sight while a button is pressed.
  const onmousedown = (/** @type {MouseEvent} */ event) => event.preventDefault();
  const buttons = Object.entries(PARTS).map(([name, label]) =>
    button(t(label), () => mark(name), {
      class: "quiet",
      "aria-label": t("Mark as {part}", { part: t(label).toLowerCase() }),
      onmousedown,
    }),
  );
  fill(part("marker-buttons"), ...buttons);
  // Unlike `readonly`, this leaves a caret to select with.
  source.onbeforeinput = (event) => event.preventDefault();
  menu.onchange = showText;
  part("marker-clear").onclick = () => {
    setMarks([]);
    choices.edit((settings) => withInput(settings, { pattern: undefined }));
  };
  part("correct").onclick = () => {
    /** @type {HTMLDetailsElement} */ (part("marker")).open = true;
    source.focus();
  };

  return (latest) => {
    lists = latest;
    const picked = menu.value;
    fill(menu, ...lists.map(({ name }) => h("option", { value: name, selected: name === picked }, name)));
    menu.hidden = lists.length < 2;
    part("marker").hidden = part("correct").hidden = !lists.length;
    showText();
  };
}
