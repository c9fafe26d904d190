// The help: what can be typed, and which keys do what.

import { h } from "../common/dom.js";
import { STRINGS } from "./strings.js";

/** @import { App } from "../explorer/types.js" */

/** Examples of the syntax, each with the name of its string. */
const SYNTAX = {
  '"graph neural"': "syntaxPhrase",
  "-survey": "syntaxExclude",
  "(rna OR dna) AND NOT survey": "syntaxBoolean",
  "rna|dna": "syntaxEither",
  "optim*": "syntaxPrefix",
  'author:"Ann Lee"': "syntaxAuthor",
  "title:tides keyword:ice": "syntaxScope",
  "decision:oral": "syntaxField",
  "year:2024..2026": "syntaxRange",
  "10.1000/182": "syntaxIdentifier",
};

const KEYS = {
  "/": "search",
  "j k": "keyMove",
  o: "keyOpen",
  v: "keyVisit",
  s: "star",
  x: "dismiss",
  n: "note",
  u: "undo",
  c: "cite",
  m: "similar",
  h: "hide",
  "?": "help",
};

const TRIAGE_KEYS = ["s", "x", "n", "u", "h"];

/** @param {App} app @param {HTMLElement} keySwitch a checkbox that turns the single keys on and off */
export function showHelp(app, keySwitch) {
  const own = app.translator(STRINGS);
  const t = (/** @type {string} */ key) => own(key) || app.t(key);
  /** @param {string} kind @param {Record<string, string>} lines @param {(text: string) => Node[]} term */
  const glossary = (kind, lines, term) =>
    h(
      "dl",
      kind,
      ...Object.entries(lines).flatMap(([text, name]) => [h("dt", {}, ...term(text)), h("dd", {}, t(name))]),
    );
  const syntax = glossary("examples", SYNTAX, (example) => [h("code", {}, example)]);
  const offered = Object.entries(KEYS).filter(([key]) => app.triaging || !TRIAGE_KEYS.includes(key));
  const keys = glossary("", Object.fromEntries(offered), (keys) => keys.split(" ").map((key) => h("kbd", {}, key)));
  app.page.dialog(
    t("help"),
    h(
      "div",
      "manual",
      h("section", {}, h("h3", "group", t("syntaxTitle")), syntax),
      h("section", {}, h("h3", "group", t("keys")), keys, h("label", "check", keySwitch, t("keysOn"))),
    ),
  );
}
