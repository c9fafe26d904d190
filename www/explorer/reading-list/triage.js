// Deciding on papers, by button or by single key.

import { h } from "../../common/dom.js";
import { isFreeKey } from "../../common/keyboard.js";
import { readStored, writeStored } from "./storage.js";

/** @import { Entry } from "../../common/types.js" */
/** @import { Row } from "../results/row.js" */
/** @import { App } from "../types.js" */

/** The keys as the help lists them, each with the name of its string. */
const HELP = {
  "/": "search",
  "j k": "keyMove",
  o: "keyOpen",
  v: "keyVisit",
  s: "star",
  x: "dismiss",
  n: "note",
  u: "undo",
  m: "similar",
  h: "hide",
  "?": "keys",
};

/** @param {App} app */
export function triage(app) {
  const { t, list, results, frame } = app;
  /** @type {{ row: Row, mark: Entry["mark"] }[]} */
  const decisions = [];
  let keysOn = readStored("keys") !== "off";

  /** Sets a mark, or clears it if it is set. @param {Row} row @param {"star" | "dismiss"} mark */
  function decide(row, mark) {
    const clearing = row.mark === mark;
    decisions.push({ row, mark: row.mark });
    list.update(row.paper, { mark: clearing ? undefined : mark });
    const said = t(clearing ? "cleared" : mark + "Done", { title: row.paper.title });
    if (!row.element.hidden) return app.announce(said);
    app.page.toast(said, { label: t("undo"), act: undo });
    results.current = row;
    app.attempt(moveOn);
  }

  /** Leaves a row that has just been hidden. */
  async function moveOn() {
    if (!(await results.move(1)) && !(await results.move(-1))) app.page.focusHeading();
  }

  function undo() {
    const { row, mark } = decisions.pop() ?? {};
    if (!row) return;
    list.update(row.paper, { mark });
    app.page.toast(t("undone", { title: row.paper.title }));
    results.focus(results.find(row.paper.id));
  }

  function showHelp() {
    const lines = Object.entries(HELP).flatMap(([keys, name]) => [
      h("dt", {}, ...keys.split(" ").map((key) => h("kbd", {}, key))),
      h("dd", {}, t(name)),
    ]);
    const onchange = () => {
      keysOn = !keysOn;
      writeStored("keys", keysOn ? "on" : "off");
    };
    const enabled = h("label", "check", h("input", { type: "checkbox", checked: keysOn, onchange }), t("keysOn"));
    app.page.dialog(t("keys"), h("dl", {}, ...lines), enabled);
  }

  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function actionFor(event) {
    const row = results.current?.element.hidden ? undefined : results.current;
    const target = event.composedPath()[0];
    const next = () => results.move(1);
    const previous = async () => (await results.move(-1)) || app.page.input.focus();
    const open = () => row && !row.paper.missing && app.toggle(row);
    /** @type {Record<string, () => unknown>} */
    const onRow = target === row?.element ? { ArrowDown: next, ArrowUp: previous, Enter: open } : {};
    /** @type {Record<string, () => unknown>} */
    const letters = {
      "/": () => (app.page.input.focus(), app.page.input.select()),
      j: next,
      k: () => results.move(-1),
      o: open,
      v: () => row?.element.querySelector("a")?.click(),
      s: () => row && decide(row, "star"),
      x: () => row && decide(row, "dismiss"),
      n: () => row?.editNote(),
      u: undo,
      m: () => row && !row.paper.missing && app.go({ similar: row.paper.id }),
      h: () => {
        app.toggleHide();
        return row?.element.hidden && moveOn();
      },
      "?": showHelp,
    };
    return onRow[event.key] ?? (keysOn ? letters[event.key] : undefined);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const action = isFreeKey(event) && !frame.querySelector("dialog[open]") && actionFor(event);
    if (!action) return;
    event.preventDefault();
    app.attempt(action);
  }

  frame.addEventListener("keydown", onKey);
  document.addEventListener(
    "keydown",
    (event) =>
      app.host.hasAttribute("shortcut") && (event.target === document.body || event.key === "/") && onKey(event),
    { signal: app.signal },
  );
  return { decide, showHelp };
}
