// <paper-search>: an ARIA combobox whose options are the hits.

import { adoptStyles, fill, h, set } from "../common/dom.js";
import { isWhole, sortOption, withoutNoise } from "../common/hits.js";
import { claim, isComposing, isFreeKey } from "../common/keyboard.js";
import { safeUrl } from "../common/links.js";
import { correctionText, countText, didYouMean, expansionText } from "../common/summary.js";
import { boxHistory } from "./box-history.js";
import { HitList } from "./hit-list.js";
import { paperView } from "./paper-view.js";
import { popup } from "./popup.js";
import styles from "./search-box.css";
import { explorerUrl } from "./see-all.js";

/** @import { Hit, Index, Preview, View } from "../common/types.js" */
/** @import { Option } from "./hit-list.js" */

const PAGE = 10;
/** Most answers come sooner, and a notice that flashes on each key is worse than none. */
const SLOW_MS = 250;

/** Whether the reader asks for another tab or window. @param {MouseEvent | KeyboardEvent} event */
const isModified = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

/** @type {View} */
export function searchBox({ host, root, frame, signal, memory, ...element }) {
  const t = element.translator();
  const { box, input } = element.searchField();
  const list = new HitList(t, input, choose);
  const summary = h("div", { class: "summary", part: "summary" });
  const [hints, trouble] = [h("div", "hints"), h("div")];
  const aside = h("div", { class: "aside", tabindex: -1 });
  const suggestions = element.suggestionBar((field, [value], rest) => {
    const name = { authors: "author", keywords: "keyword" }[field] ?? field;
    revise(`${rest}${/\s/.test(name) ? "" : name + ":"}"${value.replace(/["“”]/g, " ")}" `);
  });
  const seeAll = h("a", { class: "link see-all", part: "see-all", hidden: true });
  const results = h("div", "results", summary, hints, list.element, suggestions.element, host.explorer && seeAll);
  const panel = h("div", { class: "panel", part: "panel" }, trouble, results, aside);
  const showPanel = popup(panel, box);
  const history = boxHistory(host, signal, toggle);

  const scoped = () => ({ filters: element.scope(), sort: sortOption(host.sort) });

  let wanted = false;
  /** The current query: its life, and how far it has come. */
  let request = { life: new AbortController(), answered: true, more: false, loading: false };
  /** @type {string[]} the summary of the hits on show */
  let texts = [];
  /** @type {{ option?: Option, elsewhere: boolean } | undefined} a hit asked for too early; by default the best */
  let awaited;
  /** @type {(() => unknown) | undefined} repeats the step that failed */
  let retry;

  /** Shows what there is to show: the hits, or in their place a paper. @param {string} [progress] */
  function reflect(progress) {
    fill(summary, ...(progress ? [t(progress)] : texts.map((text) => h("span", {}, text))));
    const open = wanted && [summary, trouble, aside].some((part) => part.hasChildNodes());
    const listed = list.options.length > 0;
    results.hidden = aside.hasChildNodes();
    list.element.hidden = !listed;
    set(list.element, { "aria-busy": !!progress });
    if (open === panel.hidden && panel.isConnected) history.save(input.value, open);
    showPanel(open);
    set(input, { "aria-expanded": open && listed && !results.hidden });
    if (!open || results.hidden) list.activate(-1);
  }

  /** @param {boolean} open */
  function toggle(open) {
    wanted = open;
    if (!open) awaited = undefined;
    reflect(awaited ? "opening" : request.answered || retry || texts.length ? "" : "loading");
  }

  /** @param {HTMLElement} [paper] */
  function showAside(paper) {
    if (aside.contains(root.activeElement)) input.focus();
    fill(aside, paper);
    reflect();
  }

  /**
   * Runs a step of the current query. Once a newer query has begun, its failure is of no interest.
   * @param {(index: Index, signal: AbortSignal) => Promise<void>} step
   */
  async function attempt(step) {
    const { signal } = request.life;
    clearTrouble();
    try {
      const index = await element.connect();
      signal.throwIfAborted();
      await step(index, signal);
    } catch (error) {
      if (signal.aborted) return;
      awaited = undefined;
      retry = () => (attempt(step), reflect("loading"));
      fill(trouble, element.failure(error, retry));
      reflect();
    }
  }

  function clearTrouble() {
    if (trouble.contains(root.activeElement)) input.focus();
    retry = undefined;
    fill(trouble);
  }

  function search() {
    const query = (memory.query = input.value);
    request.life.abort();
    const current = (request = { life: new AbortController(), answered: !query.trim(), more: false, loading: false });
    awaited = undefined;
    list.activate(-1);
    suggestions.clear(query);
    element.announce("");
    if (current.answered) {
      texts = [];
      list.show([]);
      seeAll.hidden = true;
      fill(hints);
      clearTrouble();
      showAside();
      return void element.emit("query", { query: "", total: 0 });
    }
    const slow = setTimeout(() => current.life.signal.aborted || retry || awaited || reflect("loading"), SLOW_MS);

    /** @param {Preview} answer */
    function draw(answer) {
      clearTimeout(slow);
      const corrected = correctionText(t, query, answer.corrections);
      const expanded = expansionText(t, answer.expansions);
      const count = answer.total || !expanded ? countText(t, answer) : "";
      texts = [count, expanded, corrected || (answer.prose && !expanded ? t("prose") : "")].filter(Boolean);
      fill(hints, didYouMean(t, query, answer.suggestions, revise));
      list.show(answer.hits);
      const href = answer.total ? explorerUrl(host, query, element.scope()) : undefined;
      set(seeAll, { href, hidden: !href });
      fill(seeAll, t("seeAll", { n: answer.total }));
      reflect(awaited && "opening");
    }

    attempt(async (index, signal) => {
      list.info = index.info;
      const onPreview = (/** @type {Preview} */ preview) =>
        signal.aborted || isWhole(preview) || draw(withoutNoise(index.info, preview));
      const found = await index.search(query, { ...scoped(), limit: PAGE, signal, onPreview });
      signal.throwIfAborted();
      const answer = withoutNoise(index.info, found);
      const asked = awaited;
      awaited = undefined;
      Object.assign(current, { answered: true, more: answer.more });
      draw(answer);
      history.save(query, !panel.hidden);
      element.announce(texts.join(". "));
      element.emit("query", { query, total: answer.total });
      if (asked) open(asked.option ? list.find(asked.option) : list.options[0], asked.elsewhere);
      suggestions.offer(index, query, signal);
      if (answer.total) return;
      const probe = (/** @type {{ q: string }} */ { q }) => index.search(q, { ...scoped(), limit: 0, signal });
      const causes = await element.explainEmpty(answer, { asked: { q: query }, probe, run: ({ q }) => revise(q) });
      if (!signal.aborted) hints.append(...causes);
    });
    showAside();
  }

  async function loadMore() {
    const current = request;
    if (!current.more || current.loading) return;
    await attempt(async (index, signal) => {
      const { info } = index;
      current.loading = true;
      const page = index.search(memory.query ?? "", { ...scoped(), limit: PAGE, offset: list.options.length, signal });
      const answer = withoutNoise(info, await page.finally(() => (current.loading = false)));
      signal.throwIfAborted();
      // The site was rebuilt between two pages, which then belong to different lists.
      if (index.info !== info) return search();
      current.more = answer.more;
      list.add(answer.hits);
      reflect();
    });
  }

  /** Opens a hit as a click would. @param {Option | undefined} option @param {boolean} elsewhere in a new tab */
  function open(option, elsewhere) {
    const href = safeUrl(option?.hit?.url);
    if (href && elsewhere) window.open(href, "_blank", "noopener");
    else option?.element.click();
  }

  /** @param {Option | undefined} option @param {boolean} elsewhere */
  function openOnceAnswered(option, elsewhere) {
    retry?.();
    awaited = { option, elsewhere };
    reflect("opening");
  }

  /** A link is left to the browser. With a modifier key, the page has no say. @param {Option} option @param {MouseEvent} event */
  function choose(option, event) {
    const { hit } = option;
    if (!hit) return openOnceAnswered(option, isModified(event));
    const linked = safeUrl(hit.url);
    if (linked && (isModified(event) || event.altKey)) return;
    history.save(input.value, true);
    if (!element.emit("select", { paper: hit })) {
      event.preventDefault();
      toggle(false);
    } else if (!linked) {
      openInPlace(hit);
    }
  }

  /** @param {Hit} hit */
  function openInPlace(hit) {
    attempt(async (index, signal) => {
      const [paper] = await index.get([hit.id], { query: input.value, signal });
      signal.throwIfAborted();
      if (!paper) return search();
      const article = paperView(t, index.info, paper, () => showAside());
      showAside(article);
      article.focus();
    });
    reflect("opening");
  }

  /** @param {number} step */
  function move(step) {
    awaited = undefined;
    toggle(true);
    const { length } = list.options;
    // The end of what has arrived is not the end of the list.
    const waits = list.active + step === length && (request.more || !request.answered);
    if (length && !results.hidden && !waits) list.activate((Math.max(list.active, -step) + step + length) % length);
    if (list.active >= length - 2) loadMore();
  }

  /** Opens the hit that the reader sees as active, whatever is on its way. @param {boolean} elsewhere */
  function enter(elsewhere) {
    const option = list.options[list.active];
    if (!wanted) toggle(true);
    else if (option?.hit) open(option, elsewhere);
    else if (option) openOnceAnswered(option, elsewhere);
    else if (retry) retry();
    else if (list.lostActive) list.activate(0);
    // Enter right after the last letter means the best hit for the whole text.
    else if (!request.answered) openOnceAnswered(undefined, elsewhere);
    else if (!results.hidden) open(list.options[0], elsewhere);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      if (aside.hasChildNodes()) showAside();
      else if (!panel.hidden) {
        input.focus();
        toggle(false);
      } else if (input.value) setQuery("");
      else return;
    } else if (event.target !== input) return;
    else if (step) move(step);
    else if (event.key === "Enter") enter(isModified(event));
    else return;
    claim(event);
  }

  /** @param {string} query */
  function setQuery(query) {
    input.value = query;
    search();
    history.save(query, !panel.hidden);
  }

  /** Searches for what a button in the panel offered. @param {string} query */
  function revise(query) {
    input.focus();
    suggestions.clear();
    setQuery(query);
  }

  const warmUp = () => element.connect().catch(() => {});

  set(input, {
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": list.element.id,
    onclick: () => toggle(true),
    oninput() {
      wanted = true;
      search();
    },
    onfocus() {
      warmUp();
      toggle(true);
    },
  });
  // Focus stays in the field, as a combobox requires.
  set(results, { onmousedown: (event) => event.preventDefault() });
  set(trouble, { onmousedown: (event) => event.preventDefault() });
  list.element.onscroll = () => {
    const { scrollTop, clientHeight, scrollHeight } = list.element;
    if (!retry && scrollTop + 2 * clientHeight > scrollHeight) loadMore();
  };
  set(frame, {
    onpointerenter: warmUp,
    onkeydown: onKey,
    // When it is the window that loses focus, to a hit's new tab, the field keeps its own.
    onfocusout: (event) => frame.contains(event.relatedTarget) || root.activeElement || toggle(false),
  });
  addEventListener("pointerdown", (event) => event.composedPath().includes(host) || (wanted && toggle(false)), {
    signal,
  });
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "/" || !host.hasAttribute("shortcut") || !isFreeKey(event)) return;
      claim(event);
      input.focus();
      input.select();
    },
    { signal, capture: true },
  );
  signal.addEventListener("abort", () => request.life.abort());

  const saved = history.read();
  adoptStyles(root, styles);
  reflect();
  fill(frame, box, panel);
  input.value = memory.query ?? saved.query ?? host.getAttribute("query") ?? "";
  if (input.value) search();
  if (input.value && saved.open) {
    toggle(true);
    // On a phone, focus would raise the keyboard over the hits.
    if (!history.isPhone()) input.focus({ preventScroll: true });
  }
  return setQuery;
}
