// The help: what can be typed, and which keys do what.

import { adoptStyles, h } from "../common/dom.js";
import { isScholarly } from "../common/things.js";
import styles from "./help.css";
import { STRINGS } from "./strings.js";

/** @import { App } from "../explorer/types.js" */

/** @import { Info } from "../common/types.js" */

/** Examples of the syntax that the collection has a use for, each with the name of its string. @param {Info} [info] */
function syntaxOf(info) {
  const fields = info?.fields ?? [];
  const has = (/** @type {string} */ wanted) => fields.some(({ name }) => name === wanted);
  const varied = fields.filter(({ values }) => values > 1);
  const facet = varied.find(({ facet, kind }) => facet && kind === "text");
  const number = varied.find(({ kind, metric }) => kind === "number" && metric !== false);
  const prefix = (/** @type {{ name: string }} */ { name }) => name.replaceAll(" ", "_") + ":";
  return {
    '"graph neural"': "syntaxPhrase",
    "-survey": "syntaxExclude",
    "(rna OR dna) AND NOT survey": "syntaxBoolean",
    "rna|dna": "syntaxEither",
    "optim*": "syntaxPrefix",
    ...(has("authors") && { 'author:"Ann Lee"': "syntaxAuthor" }),
    "title:tides": "syntaxTitleWord",
    ...(has("keywords") && { "keyword:ice": "syntaxKeyword" }),
    ...(facet && { [prefix(facet) + "…"]: "syntaxField" }),
    ...(number && {
      [`${prefix(number)}${Math.floor(number.min ?? 0)}..${Math.ceil(number.max ?? 0)}`]: "syntaxRange",
    }),
    ...(info && isScholarly(info) && { "10.1000/182": "syntaxIdentifier" }),
  };
}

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

/** @param {App} app @param {boolean} keysOn whether the single keys are @param {(on: boolean) => void} turn */
export function showHelp(app, keysOn, turn) {
  /** @type {HTMLInputElement} */
  const keySwitch = h("input", { type: "checkbox", checked: keysOn, onchange: () => turn(keySwitch.checked) });
  const own = app.translator(STRINGS);
  const t = (/** @type {string} */ key) => own(key) || app.t(key);
  /** @param {string} kind @param {Record<string, string>} lines @param {(text: string) => Node[]} term */
  const glossary = (kind, lines, term) =>
    h(
      "dl",
      kind,
      ...Object.entries(lines).flatMap(([text, name]) => [h("dt", {}, ...term(text)), h("dd", {}, t(name))]),
    );
  const syntax = glossary("examples", syntaxOf(app.info), (example) => [h("code", {}, example)]);
  const plain = !!app.info && !isScholarly(app.info);
  const offered = Object.entries({ ...KEYS, ...(plain && { o: "keyOpenPlain" }) }).filter(
    ([key]) => (app.triaging || !TRIAGE_KEYS.includes(key)) && !(plain && key === "c"),
  );
  const keys = glossary("", Object.fromEntries(offered), (keys) => keys.split(" ").map((key) => h("kbd", {}, key)));
  adoptStyles(app.root, styles);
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
