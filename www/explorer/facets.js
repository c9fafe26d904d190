// The filters beside the results: values with their counts as bars, and ranges.

import { button, h, set } from "../common/dom.js";
import { usefulFields } from "./results/sources.js";
import { chosenValues, toggleValue, withFilter } from "./state/state.js";

/** @import { Answer, Info } from "../common/types.js" */
/** @import { App } from "./types.js" */

const FIRST_VALUES = 8;
const MORE_VALUES = 40;
/** A field with more values than this gets a search field of its own. */
const LONG = 16;
const BINS = 13;
/** Groups that start open. A closed one is not counted, and so costs no download. */
const OPEN_GROUPS = 5;
/** Worth counting on request even when the site does not make them facets. */
const ON_REQUEST = ["keywords", "authors"];

/** @param {App} app @param {Info} info */
export function facetPanel(app, info) {
  const rank = (/** @type {Info["fields"][number]} */ { facet, kind, name }) =>
    [facet, kind === "number", ON_REQUEST.includes(name)].indexOf(true);
  const groups = usefulFields(info)
    .filter((field) => rank(field) >= 0 && (field.facet || field.metric !== false))
    .sort((a, b) => rank(a) - rank(b))
    .map((field, i) => {
      const { name } = field;
      const values = (field.facet || field.kind === "text") && countsOf(app, field);
      const range = field.kind === "number" && rangeFields(app, field);
      const element = h(
        "details",
        { part: "facet", open: (i < OPEN_GROUPS && rank(field) < 2) || name in app.nav.state.filters },
        h("summary", "group", app.t.field(name)),
        values && values.element,
        range && range.element,
      );
      let wasOpen = element.open;
      element.ontoggle = () => {
        if (values && element.open && !wasOpen) app.renderer.recount();
        wasOpen = element.open;
      };
      return { name, element, values, range };
    });

  /** Which list the values were last put in order for. */
  let ordered = "";

  return {
    /** Puts the values in order, now that the pointer has left them. */
    release: () => groups.forEach(({ values }) => values && values.draw?.()),
    elements: groups.map(({ element }) => element),
    /** The fields whose counts are on show. */
    wanted: () => groups.flatMap(({ name, element, values }) => (values && element.open ? name : [])),
    /** Nearly every paper has a word of prose, so its counts say nothing. @param {Partial<Pick<Answer, "facets" | "prose">>} answer */
    show({ facets: counts = {}, prose }) {
      const { q, view, similar } = app.nav.state;
      const before = ordered;
      ordered = [q, view, similar].join();
      for (const { name, element, values } of groups) {
        // A filter must not move the value that the reader is about to tick, nor the rows above it.
        const held = ordered === before && element.matches(":hover, :has(~ :hover), :has(label :focus-visible)");
        element.classList.toggle("uncounted", !!prose);
        if (values && Object.hasOwn(counts, name)) values.show(counts[name], held);
      }
    },
    /** Sets the ranges from the state, at once. */
    reflect: () => groups.forEach(({ range }) => range && range.show()),
  };
}

/** @param {App} app @param {Info["fields"][number]} field */
function countsOf(app, field) {
  return field.kind === "number" && field.values > BINS
    ? histogram(app, field)
    : valueList(app, field.name, field.values > LONG);
}

/** The spread of a number that has too many values to tick. @param {App} app @param {Info["fields"][number]} field */
function histogram(app, { name, min = 0, max = 0 }) {
  const bars = Array.from({ length: BINS }, () => h("span", { class: "bar", part: "bar" }));
  return {
    element: h("div", "histogram", ...bars),
    draw: undefined,
    /** @param {Answer["facets"][string]} counted */
    show(counted) {
      const filter = app.nav.state.filters[name];
      const range = Array.isArray(filter) ? undefined : filter;
      const bins = bars.map(() => ({ count: 0, chosen: false }));
      for (const { value, count } of counted) {
        const bin = bins[Math.round(((+value - min) / (max - min)) * (BINS - 1))];
        bin.count += count;
        bin.chosen ||= !!range && +value >= (range.min ?? min) && +value <= (range.max ?? max);
      }
      const most = Math.max(1, ...bins.map(({ count }) => count));
      bins.forEach(({ count, chosen }, i) => {
        bars[i].style.scale = "1 " + (count && Math.max(count / most, 0.04));
        bars[i].classList.toggle("chosen", chosen);
      });
    },
  };
}

/** Without case or accents. @param {unknown} text */
const folded = (text) => String(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {App} app @param {string} field @param {boolean} long */
function valueList(app, field, long) {
  const { t } = app;
  /** @type {ReturnType<typeof valueRow>[]} reused by position, so that focus stays where it is */
  const rows = [];
  /** @type {{ value: string | number, count: number }[]} */
  let counted = [];
  let most = 1;
  let limit = FIRST_VALUES;
  const list = h("div");
  /** @param {number} count */
  const setLimit = (count) => {
    limit = count;
    draw();
    (more.hidden ? fewer : more).focus({ preventScroll: true });
  };
  const more = button(t("more"), () => setLimit(limit + MORE_VALUES), { class: "link", hidden: true });
  const fewer = button(t("fewer"), () => setLimit(FIRST_VALUES), { class: "link", hidden: true });

  const label = t("find", { field: t.field(field) });
  const finder = h("input", { class: "find", "aria-label": label, placeholder: label, oninput: () => draw() });

  /** @param {boolean} [held] the values stay in their rows */
  function draw(held) {
    const chosen = chosenValues(app.nav.state.filters, field);
    const words = folded(finder.value).match(/[^\s,]+/g);
    const found = words ? counted.filter(({ value }) => words.every((word) => folded(value).includes(word))) : counted;
    const counts = new Map(held ? [] : found.slice(0, limit).map(({ value, count }) => [String(value), count]));
    for (const value of [...(held ? rows.map(({ value }) => value) : []), ...chosen]) {
      counts.set(value, counted.find((entry) => String(entry.value) === value)?.count ?? 0);
    }
    // Values that ran out stay at nought, so that the groups below do not jump with each key.
    for (const { value } of rows) if (!words && counts.size < FIRST_VALUES && !counts.has(value)) counts.set(value, 0);
    while (rows.length > counts.size) rows.pop()?.element.remove();
    [...counts].forEach(([value, count], i) => {
      if (!rows[i]) list.append((rows[i] = valueRow(app, field)).element);
      rows[i].show(value, count, count / most, chosen.includes(value));
    });
    if (held) return;
    more.hidden = found.length <= limit;
    fewer.hidden = limit === FIRST_VALUES;
  }

  return {
    element: h(
      "div",
      { role: "group", "aria-label": t.field(field) },
      long && finder,
      list,
      h("div", "paging", more, fewer),
    ),
    draw,
    /** @param {typeof counted} counts @param {boolean} held */
    show(counts, held) {
      // Years read best in their own order, and names by their counts.
      counted = typeof counts[0]?.value === "number" ? counts.toSorted((a, b) => +b.value - +a.value) : counts;
      most = counts[0]?.count || 1;
      draw(held && rows.length > 0);
    },
  };
}

/** @param {App} app @param {string} field */
function valueRow(app, field) {
  /** @type {HTMLInputElement} */
  const box = h("input", {
    type: "checkbox",
    onchange: () => app.nav.go({ filters: toggleValue(app.nav.state.filters, field, row.value) }),
  });
  const [name, tally, bar] = [h("span", "name"), h("span", "tally"), h("span", { class: "bar", part: "bar" })];
  const row = {
    element: h("label", "value", box, name, " ", tally, bar),
    value: "",
    /** @param {string} value @param {number} count @param {number} share @param {boolean} chosen */
    show(value, count, share, chosen) {
      row.value = value;
      row.element.title = name.textContent = app.programme?.label(field, value) ?? value;
      tally.textContent = app.t("number", { n: count });
      bar.style.scale = share + " 1";
      box.checked = chosen;
      row.element.classList.toggle("spent", !count);
    },
  };
  return row;
}

/** @param {App} app @param {Info["fields"][number]} field */
function rangeFields(app, field) {
  const { t } = app;
  const bounds = /** @type {const} */ (["min", "max"]);
  const inputs = bounds.map((bound) => {
    const input = h("input", { type: "number", step: "any", "aria-label": t(bound, { field: t.field(field.name) }) });
    set(input, { placeholder: +(field[bound] ?? 0).toFixed(2), onchange: apply });
    return input;
  });

  function apply() {
    const given = bounds.flatMap((bound, i) => (inputs[i].value ? [[bound, inputs[i].valueAsNumber]] : []));
    app.nav.go({ filters: withFilter(app.nav.state.filters, field.name, Object.fromEntries(given)) });
  }

  /** @type {string[]} the bounds of the last state */
  const shown = [];
  function show() {
    const filter = app.nav.state.filters[field.name];
    bounds.forEach((bound, i) => {
      const value = String((Array.isArray(filter) ? undefined : filter?.[bound]) ?? "");
      // A bound that is being typed is left alone, unless the state's has changed under it.
      if (value !== shown[i] || app.root.activeElement !== inputs[i]) inputs[i].value = shown[i] = value;
    });
  }

  show();
  return { element: h("div", "range", inputs[0], "–", inputs[1]), show };
}
