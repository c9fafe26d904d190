// <paper-search>: an ARIA combobox whose options are the hits.

import { adoptStyles, button, fill, h, marked, set } from "../common/dom.js";
import { isComposing, isFreeKey } from "../common/keyboard.js";
import { paperLinks, safeUrl } from "../common/links.js";
import { correctionText, countText } from "../common/summary.js";
import { popup } from "./popup.js";
import styles from "./search-box.css";

/** @import { Hit, View } from "../common/types.js" */

const PAGE = 10;
/** Most answers come sooner, and a notice that flashes on each key is worse than none. */
const SLOW_MS = 250;

/** @type {View} */
export function searchBox({ host, root, frame, signal, memory, ...element }) {
  const t = element.translator();
  const { box, input } = element.searchField();
  const summary = h("div", { class: "summary", part: "summary" });
  const list = h("div", { id: "hits", role: "listbox", "aria-label": t("results"), tabindex: -1 });
  const aside = h("div", { class: "aside", tabindex: -1 });
  const panel = h("div", { class: "panel", part: "panel" }, summary, list, aside);
  const showPanel = popup(panel, box, signal);

  /** @type {{ hit: Hit, option: HTMLElement }[]} */
  let rows = [];
  let active = -1;
  let more = false;
  let wanted = false;
  let asking = new AbortController();
  let answered = Promise.resolve();

  /** Shows what there is to show: the hits, or in their place a paper or an error. */
  function reflect() {
    const open = wanted && (summary.hasChildNodes() || aside.hasChildNodes());
    summary.hidden = aside.hasChildNodes();
    list.hidden = summary.hidden || !rows.length;
    showPanel(open);
    set(input, { "aria-expanded": open && !list.hidden });
    if (!open || list.hidden) activate(-1);
  }

  /** @param {boolean} open */
  function toggle(open) {
    wanted = open;
    reflect();
  }

  /** @param {number} position -1 for none */
  function activate(position) {
    rows[active]?.option.setAttribute("aria-selected", "false");
    active = position;
    const option = rows[active]?.option;
    option?.setAttribute("aria-selected", "true");
    option?.scrollIntoView({ block: "nearest" });
    set(input, { "aria-activedescendant": option?.id });
  }

  /** @param {import("../common/dom.js").Child[]} content */
  function showAside(...content) {
    if (aside.contains(root.activeElement)) input.focus();
    fill(aside, ...content);
    reflect();
  }

  /**
   * Runs a step of the current query. Once a newer query has begun, its failure is of no interest.
   * @param {(index: import("../common/types.js").Index, signal: AbortSignal) => Promise<void>} step
   */
  async function attempt(step) {
    const { signal: current } = asking;
    try {
      const index = await element.connect();
      current.throwIfAborted();
      await step(index, current);
    } catch (error) {
      if (!current.aborted) showAside(element.failure(error, search));
    }
  }

  function search() {
    asking.abort();
    asking = new AbortController();
    memory.query = input.value;
    more = false;
    activate(-1);
    element.announce("");
    if (!input.value.trim()) {
      rows = [];
      fill(summary);
      fill(list);
      showAside();
      element.emit("query", { query: "", total: 0 });
      return;
    }
    const { signal: current } = asking;
    const slow = setTimeout(() => {
      if (current.aborted) return;
      fill(summary, t("loading"));
      reflect();
    }, SLOW_MS);
    showAside();
    answered = loadPage(0).finally(() => clearTimeout(slow));
  }

  /** @param {number} offset */
  function loadPage(offset) {
    const query = input.value;
    more = false;
    return attempt(async (index, current) => {
      const { info } = index;
      const answer = await index.search(query, { limit: PAGE, offset, signal: current });
      current.throwIfAborted();
      // The site was rebuilt between two pages, which then belong to different lists.
      if (offset && index.info !== info) return search();
      if (!offset) {
        const texts = [countText(t, answer), correctionText(t, query, answer.corrections)].filter(Boolean);
        fill(summary, ...texts.map((text) => h("span", {}, text)));
        activate(-1);
        rows = [];
        fill(list);
        list.scrollTop = 0;
        element.announce(texts.join(". "));
      }
      answer.hits.forEach(addOption);
      more = answer.more;
      reflect();
      if (!offset) element.emit("query", { query, total: answer.total });
    });
  }

  /** @param {Hit} hit */
  function addOption(hit) {
    const href = safeUrl(hit.url);
    const startsGroup = hit.match !== (rows.at(-1)?.hit.match ?? "all");
    const option = h(
      href ? "a" : "div",
      {
        href,
        id: "hit-" + rows.length,
        role: "option",
        part: "result",
        tabindex: -1,
        "aria-selected": false,
        onclick: (event) => choose(hit, event),
      },
      startsGroup && h("div", "group", t(hit.match)),
      h("div", { class: "title", part: "title" }, marked(hit.title, hit.titleMarks)),
      h("div", { class: "snippet", part: "snippet" }, marked(hit.snippet.text, hit.snippet.marks)),
    );
    rows.push({ hit, option });
    list.append(option);
  }

  /** A link is left to the browser, so that the modifier keys work. @param {Hit} hit @param {MouseEvent} event */
  function choose(hit, event) {
    if (!element.emit("select", { paper: hit })) {
      event.preventDefault();
      toggle(false);
    } else if (!safeUrl(hit.url)) {
      openInPlace(hit);
    }
  }

  /** @param {Hit} hit */
  function openInPlace(hit) {
    return attempt(async (index, current) => {
      const [paper] = await index.get([hit.id], { query: input.value });
      current.throwIfAborted();
      if (!paper) return search();
      const article = h(
        "article",
        { part: "paper", tabindex: 0, "aria-label": paper.title },
        button("← " + t("back"), () => showAside(), { class: "link" }),
        h("div", { class: "title", part: "title" }, marked(paper.title, paper.titleMarks)),
        h("div", "muted", paper.authors.join(", ")),
        h("p", { part: "abstract" }, marked(paper.abstract, paper.abstractMarks)),
        ...paperLinks(paper, index.info, t.field),
      );
      showAside(article);
      article.focus();
    });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      if (aside.querySelector("article")) showAside();
      else if (!panel.hidden) {
        input.focus();
        toggle(false);
      } else if (input.value) setQuery("");
      else return;
    } else if (event.target !== input) {
      return;
    } else if (step) {
      toggle(true);
      const atEnd = active + step === rows.length;
      if (!list.hidden && !(atEnd && more)) activate((Math.max(active, -step) + step + rows.length) % rows.length);
      if (more && active >= rows.length - 2) loadPage(rows.length);
    } else if (event.key === "Enter") {
      if (wanted) {
        // Enter right after the last letter means the best hit for the whole text.
        const { signal: current } = asking;
        answered.then(() => current.aborted || list.hidden || rows[Math.max(active, 0)].option.click());
      }
      toggle(true);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {string} query */
  function setQuery(query) {
    input.value = query;
    search();
  }

  const warmUp = () => element.connect().catch(() => {});

  set(input, {
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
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
  set(list, {
    // Focus stays in the field, as a combobox requires.
    onmousedown: (event) => event.preventDefault(),
    onscroll: () => more && list.scrollTop + 2 * list.clientHeight > list.scrollHeight && loadPage(rows.length),
  });
  set(frame, {
    onpointerenter: warmUp,
    onkeydown: onKey,
    onfocusout: (event) => frame.contains(event.relatedTarget) || toggle(false),
  });
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "/" || !host.hasAttribute("shortcut") || !isFreeKey(event)) return;
      event.preventDefault();
      input.focus();
      input.select();
    },
    { signal },
  );
  signal.addEventListener("abort", () => asking.abort());

  adoptStyles(root, styles);
  fill(frame, box, panel);
  reflect();
  if (memory.query) setQuery(memory.query);
  return setQuery;
}
