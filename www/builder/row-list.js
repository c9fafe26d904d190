// The rows: a tick for each value of a column that the owner picks, and the papers that are held back.

import { fill, h } from "../common/dom.js";
import { askToPublish, rowRisk } from "./consent.js";
import { field, part } from "./parts.js";
import { chosenRows, isAmong, withRows } from "./settings.js";
import { counted, listed, quoted, t } from "./words.js";

/** @import { Column, Reading, Row, Settings } from "./types.js" */

/** More titles than this are only counted. */
const NAMED = 500;
const UNFOLDED = 8;

/** @param {Row[]} rows */
function showHeldBack(rows) {
  const container = part("held-back");
  const held = rows.filter(({ heldBack }) => heldBack && heldBack.rule !== "empty");
  const entries = held.slice(0, NAMED).map(({ title, file, place, heldBack }) => {
    const where = [file, ...Object.entries(place).map(([unit, n]) => t(`${unit} {n}`, { n: String(n) }))].join(", ");
    const why = heldBack?.rule === "not-chosen" ? t("not among the ticked values") : t(heldBack?.why ?? "");
    return h("li", {}, title || where, h("small", {}, title ? `${why} (${where})` : why));
  });
  const open = container.querySelector("details")?.open ?? held.length <= UNFOLDED;
  const rest = held.length > NAMED && h("li", {}, t("and {n} more", { n: held.length - NAMED }));
  const summary = h("summary", {}, t("Held back: {papers}", { papers: counted(held.length, "paper") }));
  fill(container, held.length > 0 && h("details", { open }, summary, h("ul", "files", ...entries, rest)));
}

/** @param {import("./choices.js").Choices} choices @returns {(reading: Reading, columns: Column[]) => void} */
export function rowList(choices) {
  const menu = field("row-column");
  /** @type {Row[]} */
  let rows = [];
  /** @type {Column[]} */
  let columns = [];

  /** @param {Column} column @param {string} value */
  const refusedFor = ({ name }, value) =>
    rows.filter((row) => row.default && row.column === name && row.value === value);

  /** @param {Column} column @param {Settings} settings */
  function tickedIn(column, settings) {
    const chosen = chosenRows(settings, column.name);
    return [...column.values.keys()].filter((value) =>
      chosen ? isAmong(value, chosen) : !refusedFor(column, value).length,
    );
  }

  /** @param {Column} column @param {string} value @param {boolean} isOn */
  async function tick(column, value, isOn) {
    const refused = refusedFor(column, value);
    if (isOn && refused.length && !(await askToPublish([rowRisk(refused)]))) return showValues();
    choices.edit((settings) => {
      const ticked = tickedIn(column, settings);
      const next = [...column.values.keys()].filter((other) => (other === value ? isOn : ticked.includes(other)));
      const isDefault = JSON.stringify(next) === JSON.stringify(tickedIn(column, {}));
      return withRows(settings, column.name, isDefault ? undefined : next);
    });
    showValues();
  }

  /** @type {Map<string, HTMLInputElement>} They outlive a build, so that they keep the focus. */
  let boxes = new Map();
  let drawn = "";

  function showValues() {
    const settings = choices.settings() ?? {};
    const column = columns[/** @type {HTMLSelectElement} */ (/** @type {unknown} */ (menu)).selectedIndex - 1];
    const values = column && !column.hasMore ? [...column.values] : [];
    const ruled = Object.keys(settings.input?.rows ?? {}).map(quoted);
    part("row-hint").textContent = column?.hasMore
      ? t("It has too many different values to tick. Under All settings, [input.rows] takes those to publish.")
      : ruled.length
        ? t("Your choices pick the rows by {columns}.", { columns: listed(ruled) })
        : "";
    if (drawn !== (drawn = JSON.stringify([column?.name, values]))) {
      boxes = new Map(values.map(([value]) => [value, h("input", { type: "checkbox" })]));
      const label = (/** @type {[string, number]} */ [value, count]) =>
        h(
          "label",
          "check",
          boxes.get(value),
          h("span", {}, value || t("(empty)")),
          h("small", {}, counted(count, "row")),
        );
      fill(part("row-values"), ...values.map((entry) => h("li", {}, label(entry))));
    }
    const ticked = column ? tickedIn(column, settings) : [];
    for (const [value, box] of boxes) {
      box.checked = ticked.includes(value);
      box.onchange = () => tick(column, value, box.checked);
    }
  }
  menu.onchange = showValues;

  return (reading, latest) => {
    const names = latest.map(({ name }) => name);
    rows = reading.rows;
    if (JSON.stringify(names.toSorted()) !== JSON.stringify(columns.map(({ name }) => name).sort())) {
      const deciding = rows.find((row) => row.column)?.column;
      const picked = [menu.value, deciding].find((name) => name && names.includes(name));
      const options = names.map((name) => h("option", { value: name, selected: name === picked }, name));
      fill(menu, h("option", { value: "" }, t("Pick a column")), ...options);
      columns = latest;
    } else {
      // The menu keeps its order, which a choice may change in the reading.
      columns = columns.map(({ name }) => latest[names.indexOf(name)]);
    }
    showValues();
    showHeldBack(rows);
  };
}
