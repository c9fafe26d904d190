// A shelf of the reading list, searched, filtered, sorted and grouped.

import { button, fill, h, set } from "../common/dom.js";
import { mentions, standIn } from "../explorer/reading-list/entry.js";
import { picker } from "./import.js";
import { papersFor } from "./matching.js";
import { missingRemarks } from "./remarks.js";
import { shareButton } from "./share.js";
import { dress } from "./ui.js";

/** @import { Entry, Hit, Index, Shown } from "../common/types.js" */
/** @import { Source } from "../explorer/results/sources.js" */
/** @import { State } from "../explorer/state/state.js" */
/** @import { App } from "../explorer/types.js" */
/** @import { Bounds } from "./views.js" */

/** @param {Entry[]} entries */
const idsOf = (entries) => entries.flatMap(({ id, maybe }) => (maybe ? [] : id));

/** The entries of these hits, in their order. @param {Hit[]} hits @param {Entry[]} entries */
function entriesOf(hits, entries) {
  const byId = Map.groupBy(entries, ({ id, maybe }) => !maybe && id);
  return hits.flatMap(({ id }) => byId.get(id) ?? []);
}

/** Under each of their values of a field. Numbers descend, and text ascends. @param {Shown[]} papers @param {string} field @param {string} other */
function grouped(papers, field, other) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const rows = papers.flatMap((paper) => {
    const own = Object.hasOwn(paper.fields, field) ? paper.fields[field] : Reflect.get(paper, field);
    const values = [own ?? []].flat();
    return (values.length ? values : [undefined]).map((value) => ({ paper, value }));
  });
  rows.sort(({ value: a }, { value: b }) => {
    if (a === undefined || b === undefined) return +(a === undefined) - +(b === undefined);
    return typeof a === "number" && typeof b === "number" ? b - a : compare(a, b);
  });
  return rows.map(({ paper, value }) => ({ ...paper, heading: String(value ?? other) }));
}

/** Any facet can be the groups. @param {App} app @param {Index} index */
function offerGroups(app, { info }) {
  const t = dress(app);
  const menu = app.page.group;
  const fields = info.fields.filter(({ facet, values }) => facet && values > 1);
  const option = (/** @type {string} */ value, /** @type {string} */ label) =>
    h("option", { value, selected: value === app.nav.state.group }, label);
  fill(
    menu,
    option("", t("noGroups")),
    ...fields.map(({ name }) => option(name, t("groupBy", { field: app.t.field(name) }))),
  );
  set(menu, { "aria-label": t("group") });
  menu.onchange = () => app.nav.go({ group: menu.value });
}

/** @param {App} app @param {Index} index @param {State} state @param {Bounds} bounds @returns {Promise<Source>} */
export async function shelf(app, index, { view, q, group }, { filters, facets, sort, signal }) {
  /** @type {Entry[]} */
  let entries = app.list.shelf(view);
  // An older site's engine cannot keep to some papers.
  const isWorkable = index.info.format > 2 && entries.length > 0;
  /** @type {Map<string, Hit>} for their snippets */
  let hits = new Map();

  if (q.trim()) {
    const asked = { among: idsOf(entries), correct: false, signal };
    const { total } = isWorkable ? await index.search(q, { ...asked, limit: 0 }) : { total: 0 };
    const found = total ? (await index.search(q, { ...asked, limit: total })).hits : [];
    hits = new Map(found.map((hit) => [hit.id, hit]));
    // The index knows nothing of the reader's notes, nor of papers that have left it.
    entries = [...new Set([...entriesOf(found, entries), ...entries.filter((entry) => mentions(entry, q))])];
  }

  const isFiltered = Object.keys(filters).length > 0;
  const limit = isFiltered || sort ? entries.length : 0;
  const answer = isWorkable
    ? await index.search("", { among: idsOf(entries), filters, facets, sort, limit, signal })
    : undefined;
  if (answer && limit) {
    const passed = new Set(entriesOf(answer.hits, entries));
    const kept = entries.filter((entry) => passed.has(entry) || !isFiltered);
    entries = sort ? [...new Set([...passed, ...kept])] : kept;
  }

  /** @param {Entry[]} some */
  const papersOf = async (some) =>
    (await papersFor(index, some)).map((paper) =>
      paper.missing ? { ...paper, remarks: missingRemarks(app, paper) } : (hits.get(paper.id) ?? paper),
    );
  offerGroups(app, index);
  const isGrouped = answer && index.info.fields.some(({ name }) => name === group);
  const rows = isGrouped ? grouped(await papersOf(entries), group, dress(app)("ungrouped")) : undefined;
  const { length } = rows ?? entries;
  const files = picker(app);
  const notices = () => [
    button(dress(app)("import"), () => files.click(), { class: "quiet" }),
    view === "list" && app.list.shelf(view).length > 0 && shareButton(app),
  ];

  return async (offset, limit) => {
    const some = entries.slice(offset, offset + limit);
    /** The site may go out of reach between two pages. @param {unknown} error */
    const fromStorage = (error) => (offset ? some.map(standIn) : Promise.reject(error));
    return {
      total: entries.length,
      length,
      notices,
      more: offset + limit < length,
      facets: answer?.facets,
      hits: rows?.slice(offset, offset + limit) ?? (await papersOf(some).catch(fromStorage)),
    };
  };
}
