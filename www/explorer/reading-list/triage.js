// Deciding on papers, by button or by single key.

import { claim, isFreeKey } from "../../common/keyboard.js";
import { isCitable } from "../../common/things.js";
import { exchange } from "../exchange.js";
import { isOwn } from "../state/state.js";
import { readStored, writeStored } from "./storage.js";

/** @import { Row } from "../results/row.js" */
/** @import { App } from "../types.js" */

/** @param {App} app */
export function triage(app) {
  const { t, list, results, frame } = app;
  /** @type {(() => void)[]} what takes each decision back */
  const decisions = [];
  let keysOn = readStored("keys") !== "off";

  /** Sets a mark, or clears it if it is set. @param {Row} row @param {"star" | "dismiss"} mark */
  function decide(row, mark) {
    const { paper, mark: before } = row;
    const { title } = paper;
    const clearing = before === mark;
    list.update(paper, { mark: clearing ? undefined : mark });
    decided(t(clearing ? "cleared" : mark + "Done", { title }), () => {
      list.update(paper, { mark: before });
      app.page.toast(t("undone", { title }));
      const shown = results.find(paper.id);
      if (shown) results.focus(shown);
      else if (isOwn(app.nav.state)) app.renderer.refresh();
    });
    if (!row.element.hidden) return;
    results.current = row;
    app.attempt(moveOn);
  }

  /** Leaves a row that has just been hidden. */
  async function moveOn() {
    if (!(await results.move(1)) && !(await results.move(-1))) app.page.focusHeading();
  }

  const undo = () => decisions.pop()?.();

  /** Tells of a decision, and offers to take it back. @param {string} text @param {() => void} takeBack */
  function decided(text, takeBack) {
    decisions.push(takeBack);
    app.page.toast(text, { label: t("undo"), act: undo });
  }

  function toggleHide() {
    app.nav.amend({ hide: app.nav.state.hide ? "" : "1" }, "push");
    list.onChange();
  }

  async function help() {
    (await exchange()).showHelp(app, keysOn, (on) => {
      keysOn = on;
      writeStored("keys", on ? "on" : "off");
    });
  }

  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function actionFor(event) {
    const row = results.current?.element.hidden ? undefined : results.current;
    const target = event.composedPath()[0];
    const next = () => results.move(1);
    const previous = async () => (await results.move(-1)) || app.page.input.focus();
    /** @param {(row: Row) => unknown} act */
    const withRow = (act) => () => row && results.whenKnown(row, act);
    /** @param {(row: Row) => unknown} act */
    const withPaper = (act) => withRow((row) => row.paper.missing || row.paper.stored || act(row));
    const open = withPaper(app.opener.toggle);
    /** @type {Record<string, () => unknown>} */
    const onRow = target === row?.element ? { ArrowDown: next, ArrowUp: previous, Enter: open } : {};
    /** @type {Record<string, () => unknown>} */
    const letters = {
      "/": () => (app.page.input.focus(), app.page.input.select()),
      j: next,
      k: () => results.move(-1),
      o: open,
      v: withRow((row) => (row.own?.link() ?? row.element.querySelector("a"))?.click()),
      c: withPaper((row) => app.info && isCitable(row.paper, app.info) && app.opener.cite(row)),
      m: withPaper((row) => app.nav.go({ similar: row.paper.id })),
      "?": help,
    };
    /** @type {Record<string, () => unknown>} */
    const marking = {
      s: withRow((row) => decide(row, "star")),
      x: withRow((row) => decide(row, "dismiss")),
      n: withRow((row) => row.editNote()),
      u: undo,
      h: () => {
        toggleHide();
        return row?.element.hidden && moveOn();
      },
    };
    if (app.triaging) Object.assign(letters, marking);
    return onRow[event.key] ?? (keysOn ? letters[event.key] : undefined);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const action = isFreeKey(event) && !frame.querySelector("dialog[open]") && actionFor(event);
    if (!action) return;
    claim(event);
    app.attempt(action);
  }

  frame.addEventListener("keydown", onKey);
  // On the way down, before the page's own shortcuts.
  addEventListener(
    "keydown",
    (event) =>
      app.host.hasAttribute("shortcut") && (event.target === document.body || event.key === "/") && onKey(event),
    { signal: app.signal, capture: true },
  );

  // A decision can take its row away, and the second click of a double click would land on the next paper.
  let deciding = false;
  results.element.addEventListener(
    "click",
    (event) => {
      if (event.detail < 2) deciding = !!(/** @type {Element} */ (event.target).closest(".star, .dismiss"));
      else if (deciding) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
  return { decide, decided, toggleHide, help };
}
