// The text of papersift.toml holds all the owner's choices, and the other controls show it.

import { field } from "./parts.js";
import { formatSettings, parseSettings, withDisplay, withRole, withoutColumns } from "./settings.js";
import { openSettings } from "./status.js";
import { language } from "./words.js";

/** @import { Column, Settings } from "./types.js" */
/** @typedef {ReturnType<typeof ownersChoices>} Choices */

/** Longer than the gap between a typist's keys. */
export const TYPING_MS = 350;
const AT_FIRST = formatSettings({ lang: language === "en" ? undefined : language, input: { publish: "known" } });
const SWITCHES = /** @type {const} */ (["map", "offline"]);

/** @param {(delay?: number) => void} onChange the delay is for more keys to come */
export function ownersChoices(onChange) {
  const [toml, name, noun] = ["toml", "name", "noun"].map(field);
  const settings = () => parseSettings(toml.value);
  /** @type {{ column: Pick<Column, "name">, before: Settings, after: string } | undefined} */
  let lastRole;
  /** @type {Settings} those that came in a file, and so were not chosen for any list on the page */
  let dropped = {};

  function reflect() {
    const current = settings();
    for (const id of ["name", "noun", ...SWITCHES, "columns", "rows", "marker-fields"]) field(id).disabled = !current;
    if (!current) return openSettings();
    name.value = String(current.name ?? "");
    noun.value = String(current.display?.noun ?? "");
    for (const id of SWITCHES) field(id).checked = current.display?.[id] === true;
  }

  /** @param {(settings: Settings) => Settings} change @param {number} [delay] */
  function edit(change, delay) {
    const current = settings();
    if (current) toml.value = formatSettings(change(current));
    onChange(delay);
  }

  /** Takes other settings whole. The caller builds. @param {string} text */
  function replace(text = AT_FIRST) {
    toml.value = text;
    dropped = settings() ?? {};
    reflect();
  }

  name.oninput = () => edit((settings) => ({ ...settings, name: name.value.trim() || undefined }), TYPING_MS);
  // A slash at the end waits for its second form.
  noun.oninput = () =>
    edit((settings) => withDisplay(settings, { noun: noun.value.replace(/[\s/]+$/, "") }), TYPING_MS);
  for (const id of SWITCHES)
    field(id).onchange = () => edit((settings) => withDisplay(settings, { [id]: field(id).checked }));
  toml.oninput = () => {
    reflect();
    onChange(2 * TYPING_MS);
  };
  replace();

  return {
    text: () => toml.value,
    areMade: () => toml.value.trim() !== AT_FIRST.trim(),
    settings,
    edit,
    replace,

    /**
     * Drops the choices that only a removed file had a use for. The caller builds.
     * @param {string[]} names its columns that no other file has
     * @param {boolean} wasLastText no text list is left for a pattern to describe
     */
    forget(names, wasLastText) {
      const before = settings() ?? {};
      const [tidied, after] = [
        withoutColumns(before, [], false, {}),
        withoutColumns(before, names, wasLastText, dropped),
      ].map(formatSettings);
      // Writing the text again costs it its comments.
      if (after !== tidied) toml.value = after;
    },

    /**
     * The arrow keys choose every role on the way to the one that is meant, so each undoes the one before.
     * @param {Parameters<typeof withRole>[1]} column
     * @param {string} role
     */
    chooseRole(column, role) {
      if (lastRole?.column.name !== column.name || lastRole.after !== toml.value) {
        lastRole = { column, before: settings() ?? {}, after: "" };
      }
      const run = lastRole;
      edit(() => withRole(run.before, run.column, role), TYPING_MS);
      run.after = toml.value;
    },
  };
}
