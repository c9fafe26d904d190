// The box's current query: asking for its hits, page by page, and how far that has come.

import { isWhole, sortOption, withoutNoise } from "../../common/hits.js";

/** @import { Index, Preview } from "../../common/types.js" */

const PAGE = 10;
/** Most answers come sooner, and a notice that flashes on each key is worse than none. */
const SLOW_MS = 250;

/** @param {import("./types.js").Parts} parts @param {import("./types.js").Panel} panel */
export function searches({ host, signal, memory, input, list, history, suggestions, ...element }, panel) {
  const scoped = () => ({ filters: element.scope(), sort: sortOption(host.sort) });
  const search = {
    request: { life: new AbortController(), answered: true, more: false, loading: false },
    /** @type {(() => void) | undefined} opens a hit that was asked for before the answer came */
    awaited: undefined,
    /** @type {(() => unknown) | undefined} repeats the step that failed */
    retry: undefined,
  };
  signal.addEventListener("abort", () => search.request.life.abort());

  /** Opens or shuts the panel. @param {boolean} open */
  function toggle(open) {
    panel.wanted = open;
    if (!open) search.awaited = undefined;
    const isLoading = !(search.request.answered || search.retry || panel.texts.length);
    panel.reflect(search.awaited ? "opening" : isLoading ? "loading" : "");
  }

  function clearFailure() {
    panel.setFailure();
    search.retry = undefined;
  }

  /**
   * Runs a step of the current query. Once a newer query has begun, its failure is of no interest.
   * @param {(index: Index, signal: AbortSignal) => Promise<void>} step
   */
  async function attempt(step) {
    const { signal } = search.request.life;
    clearFailure();
    try {
      const index = await element.connect();
      signal.throwIfAborted();
      await step(index, signal);
    } catch (error) {
      if (signal.aborted) return;
      search.awaited = undefined;
      search.retry = () => (attempt(step), panel.reflect("loading"));
      panel.setFailure(element.failure(error, search.retry));
      if (panel.query !== input.value) panel.markStale();
      panel.reflect();
    }
  }

  /** Searches for the field's text. @param {import("./hit-list.js").Place} [place] to put the reader back in */
  function start(place) {
    const query = (memory.query = input.value);
    search.request.life.abort();
    const request = { life: new AbortController(), answered: !query.trim(), more: false, loading: false };
    Object.assign(search, { request, awaited: undefined });
    list.activate(-1);
    suggestions.clear(query);
    element.announce("");
    if (request.answered) {
      panel.clear();
      clearFailure();
      panel.showPaper();
      return void element.emit("query", { query: "", total: 0 });
    }
    const sayLoading = () => request.life.signal.aborted || search.retry || search.awaited || panel.reflect("loading");
    const slow = setTimeout(sayLoading, SLOW_MS);

    /** @param {Preview} answer */
    function draw(answer) {
      clearTimeout(slow);
      panel.setAnswer(query, answer, revise);
      panel.reflect(search.awaited && "opening");
    }

    attempt(async (index, signal) => {
      list.info = index.info;
      list.design = element.design();
      const onPreview = (/** @type {Preview} */ preview) =>
        signal.aborted || place || isWhole(preview) || draw(withoutNoise(index.info, preview));
      const found = await index.search(query, { ...scoped(), limit: PAGE + (place?.[0] ?? 0), signal, onPreview });
      signal.throwIfAborted();
      const answer = withoutNoise(index.info, found);
      const { awaited } = search;
      search.awaited = undefined;
      Object.assign(request, { answered: true, more: answer.more });
      draw(answer);
      if (place) list.returnTo(place);
      history.save(query, !panel.element.hidden);
      element.announce(panel.texts.join(". "));
      element.emit("query", { query, total: answer.total });
      awaited?.();
      suggestions.offer(index, query, { signal });
      if (answer.total && !answer.omitted) return;
      const probe = (/** @type {{ q: string }} */ { q }) => index.search(q, { ...scoped(), limit: 0, signal });
      const causes = await element.explainEmpty(answer, { asked: { q: query }, probe, run: ({ q }) => revise(q) });
      if (!signal.aborted) panel.hints.append(...causes);
    });
    panel.showPaper();
  }

  function loadMore() {
    const { request } = search;
    if (!request.more || request.loading) return;
    attempt(async (index, signal) => {
      const { info } = index;
      request.loading = true;
      const page = index.search(memory.query ?? "", { ...scoped(), limit: PAGE, offset: list.options.length, signal });
      const answer = withoutNoise(info, await page.finally(() => (request.loading = false)));
      signal.throwIfAborted();
      // The site was rebuilt between two pages, which then belong to different lists.
      if (index.info !== info) return start();
      request.more = answer.more;
      list.add(answer.hits);
      panel.reflect();
    });
  }

  /** @param {string} query */
  function setQuery(query) {
    input.value = query;
    start();
    history.save(query, !panel.element.hidden);
  }

  /** Searches for what a button in the panel offered. @param {string} query */
  function revise(query) {
    input.focus();
    suggestions.clear();
    setQuery(query);
  }

  return Object.assign(search, { toggle, attempt, start, loadMore, setQuery, revise });
}
