// A search's papers under headings. The engine sorts by one field, so each group is a search of its own.

import { STRINGS } from "./strings.js";

/** @import { Filter, SearchOptions } from "../client/types.js" */
/** @import { Index, Shown } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */
/** @import { Source } from "../explorer/results/sources.js" */

/**
 * Numbers descend, unless they are also sorted upwards; text is in the order of "Session 2", "Session 10".
 * @param {App} app
 * @param {Index} index
 * @param {string} query
 * @param {SearchOptions} options
 * @returns {Promise<Source | undefined>} nothing for prose, which is ranked by relevance alone
 */
export async function groupedSource(app, index, query, options) {
  const field = app.host.group;
  const { correct, signal } = options;
  const { points: within, ...whole } = await index.search(query, { ...options, limit: 0, points: true });
  if (whole.prose) return;
  // A facet's counts ignore its own filter, so the papers are given by their numbers.
  const counts = (await index.search("", { within, facets: [field], limit: 0, signal })).facets[field];
  const isNumber = typeof counts[0]?.value === "number";
  const order = options.sort?.by === field ? options.sort.order : isNumber ? "desc" : "asc";
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  counts.sort(
    ({ value: a }, { value: b }) => (order === "asc" ? 1 : -1) * (isNumber ? +a - +b : compare(`${a}`, `${b}`)),
  );
  // By year, a list with no other order is then in the order of its dates.
  const sort = options.sort ?? (isNumber && !query.trim() ? { by: field, order } : undefined);

  /** @param {Filter} filter @returns {SearchOptions} */
  const only = (filter) => ({ within, filters: { [field]: filter }, sort, correct, signal });
  const valueless = only({ not: counts.map(({ value }) => value) });
  // Papers that have no year yet, such as those in press, are the newest.
  const isPending = field === "year" && index.info.fields.some(({ name }) => name === "status");
  const statuses = isPending
    ? (await index.search("", { ...valueless, facets: ["status"], limit: 0 })).facets.status
    : [];
  /** @param {Filter} status @returns {SearchOptions} */
  const yearless = (status) => ({ ...valueless, filters: { ...valueless.filters, status } });
  const pending = statuses.map(({ value, count }) => ({ heading: String(value), count, asked: yearless(value) }));
  const valued = counts.map(({ value, count }) => ({ heading: String(value), count, asked: only(value) }));
  const rest = statuses.length ? yearless({ not: statuses.map(({ value }) => value) }) : valueless;
  const groups = [
    ...(order === "desc" ? [...pending, ...valued] : [...valued, ...pending]),
    {
      heading: counts.length || pending.length ? app.translator(STRINGS)("ungrouped") : "",
      count: (await index.search("", { ...rest, limit: 0 })).total,
      asked: rest,
    },
  ];
  // A paper with several values is under each of them.
  const length = groups.reduce((sum, { count }) => sum + count, 0);

  return async (offset, limit) => {
    let start = 0;
    const pages = groups.map(async ({ heading, count, asked }) => {
      const [from, to] = [Math.max(offset - start, 0), Math.min(offset + limit - start, count)];
      start += count;
      if (from >= to) return [];
      const { hits } = await index.search(query, { ...asked, offset: from, limit: to - from });
      return hits.map((hit) => ({ ...hit, heading }));
    });
    // The hits that `total` does not count follow the groups.
    const beyond = offset + limit - Math.max(length, offset);
    const last = { ...options, facets: undefined, offset: whole.total + Math.max(offset - length, 0), limit: beyond };
    const [grouped, tail] = await Promise.all([
      Promise.all(pages),
      beyond >= 0 ? index.search(query, last) : undefined,
    ]);
    /** @type {Shown[]} */
    const hits = [...grouped.flat(), ...(tail?.hits ?? [])];
    return { ...whole, hits, length, more: tail?.more ?? true };
  };
}
