// The owner's files and pasted text: adding, editing, replacing and removing them.

import sample from "../../src/input/sample.jsonl";
import { button, fill, h, icon, set } from "../common/dom.js";
import { CROSS } from "../explorer/icons.js";
import { TYPING_MS } from "./choices.js";
import { ask } from "./dialog.js";
import { field, part } from "./parts.js";
import { readSources, splitOffSettings, textOf } from "./sources.js";
import { showFailure } from "./status.js";
import { t } from "./words.js";

/** @import { Source } from "./types.js" */

const SAMPLE = { name: "sample of fictional papers.jsonl", text: sample };
const PASTED = t("pasted text");

/**
 * @param {object} page
 * @param {(delay?: number) => void} page.onChange
 * @param {(source: Source) => void} page.onRemove it has gone, with nothing in its place
 * @param {(source: Source) => void} page.onReplace
 * @param {(toml: string, files: Source[], isFirst: boolean) => Promise<void>} page.onSettings they came with these files
 */
export function fileList({ onChange, onRemove, onReplace, onSettings }) {
  const [pasted, picker] = ["pasted", "picker"].map(field);
  /** @type {{ source: Source, element: HTMLElement, isEdited?: boolean }[]} */
  let entries = [];
  const all = () => [
    ...entries.map(({ source }) => source),
    ...(pasted.value.trim() ? [{ name: PASTED, text: pasted.value }] : []),
  ];

  /** @param {string} name @param {(source: Source) => void} then */
  function take(name, then) {
    const entry = entries.find(({ source }) => source.name === name);
    entries = entries.filter((other) => other !== entry);
    entry?.element.remove();
    if (entry) then(entry.source);
  }

  /** @param {Source} source */
  function append(source) {
    const { name } = source;
    const text = textOf(source);
    const editor = h("textarea", {
      rows: 10,
      hidden: true,
      spellcheck: "false",
      "aria-label": t("Text of {name}", { name }),
    });
    function toggleEditor() {
      editor.hidden = !editor.hidden;
      set(edit, { "aria-expanded": !editor.hidden });
      editor.value = textOf(entry.source) ?? "";
    }
    const edit = button(t("Edit"), toggleEditor, {
      class: "link",
      "aria-label": t("Edit {name}", { name }),
      "aria-expanded": false,
    });
    editor.oninput = () => {
      Object.assign(entry, { source: { name, text: editor.value }, isEdited: true });
      onChange(TYPING_MS);
    };
    function remove() {
      part("choose").focus();
      take(name, onRemove);
      onChange();
    }
    const cross = button(icon(CROSS), remove, { class: "icon", "aria-label": t("Remove {name}", { name }) });
    const label = h("span", {}, name + ("files" in source ? "/" : ""));
    const entry = { source, element: h("li", {}, label, text !== undefined && edit, cross, editor) };
    entries.push(entry);
    part("sources").append(entry.element);
  }

  /** A file takes the place of the sample at once, and of an earlier one of its name only if asked to. @param {Promise<Source[]>} reading */
  async function add(reading) {
    try {
      const { lists, toml } = splitOffSettings(await reading);
      const isFirst = all().every((source) => source === SAMPLE);
      for (const source of lists) {
        const isTaken = source !== SAMPLE && entries.some((entry) => entry.source.name === source.name);
        const effects = [
          t(
            "You have added a file of this name already. The new one would take its place, and get your choices for it.",
          ),
          t("To use both, rename one."),
        ];
        if (isTaken && !(await ask(t("Replace {name}?", { name: source.name }), effects, t("Replace")))) continue;
        take(SAMPLE.name, onRemove);
        take(source.name, onReplace);
        append(source);
      }
      if (toml !== undefined) await onSettings(toml, all(), isFirst);
      onChange();
    } catch (error) {
      showFailure(t("Nothing was added."), /** @type {Error} */ (error).message);
    }
  }

  part("choose").onclick = () => picker.click();
  picker.onchange = (event) => add(readSources(event)).then(() => (picker.value = ""));
  part("sample").onclick = () => {
    part("choose").focus();
    add(Promise.resolve([SAMPLE]));
  };
  pasted.oninput = () => {
    take(SAMPLE.name, onRemove);
    if (!pasted.value.trim()) onRemove({ name: PASTED, text: "" });
    onChange(TYPING_MS);
  };

  // The whole page takes files, as a browser would otherwise leave it to show one that is dropped beside the box.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      part("frame").classList.toggle("dragging", type === "dragover");
      if (type === "drop") add(readSources(event));
    });
  }

  addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    if (!clipboardData || (target instanceof Element && target.closest("[type=text], textarea, paper-explorer")))
      return;
    const text = clipboardData.getData("text/plain");
    if (clipboardData.files.length && !text.includes("\n")) return add(readSources(event));
    pasted.value = [pasted.value.trimEnd(), text].filter(Boolean).join("\n\n");
    // In sight, as it is now a part of the list.
    event.preventDefault();
    pasted.focus();
    pasted.dispatchEvent(new Event("input"));
  });

  return {
    all,
    /** Whether some of the list exists only on this page. */
    isTyped: () => !!pasted.value || entries.some(({ isEdited }) => isEdited),

    clear() {
      entries = [];
      pasted.value = "";
      fill(part("sources"));
    },
  };
}
