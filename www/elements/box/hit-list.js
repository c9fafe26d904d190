// The box's listbox: an option for each hit, of which one may be active.

import { authorList, referenceText } from "../../common/byline.js";
import { fill, h, marked, set } from "../../common/dom.js";
import { fittedSnippet } from "../../common/hits.js";
import { safeUrl } from "../../common/links.js";

/** @import { Hit, Info, PreviewHit, Translate } from "../../common/types.js" */
/** @typedef {{ title: string, match: string, element: HTMLElement, hit?: Hit }} Option `hit` is absent in a preview */

/** Characters that two lines hold on a phone. */
const ROOM = 75;
const AUTHORS = 3;

/** The snippet, after any keywords by which the paper was found. @param {Hit} hit */
const snippetOf = ({ keywords, keywordMarks = [], snippet }) => [
  ...keywordMarks.flatMap((marks, i) => (marks.length ? [marked(keywords[i], marks), " · "] : [])),
  fittedSnippet(snippet, ROOM),
];

export class HitList {
  /** @type {Option[]} */
  options = [];
  /** The position of the active option, or -1. */
  active = -1;
  /** The option that the reader had made active is not among the hits that came since. */
  lostActive = false;
  /** Whether a preview leaves room for snippets: a list of bare titles has none. */
  #snippets = true;
  /** The same for a line of authors and venue. */
  #bylines = true;
  /** @type {Info | undefined} of the index that the hits come from */
  info;
  #t;
  #input;
  #choose;

  /** @param {Translate} t @param {HTMLInputElement} input @param {(option: Option, event: MouseEvent) => void} choose */
  constructor(t, input, choose) {
    this.#t = t;
    this.#input = input;
    this.#choose = choose;
    this.element = h("div", { id: "hits", role: "listbox", "aria-label": t("results"), tabindex: -1 });
  }

  /** @param {number} position -1 for none */
  activate(position) {
    this.options[this.active]?.element.setAttribute("aria-selected", "false");
    this.active = position;
    this.lostActive = false;
    const element = this.options[position]?.element;
    element?.setAttribute("aria-selected", "true");
    element?.scrollIntoView({ block: "nearest" });
    set(this.#input, { "aria-activedescendant": element?.id });
  }

  /** An option of an earlier list in this one, by its title, which is all that a preview knows. @param {Option} option */
  find(option) {
    return this.options.includes(option) ? option : this.options.find(({ title }) => title === option.title);
  }

  /** Replaces the options, or completes those of a preview where they stand. @param {(Hit | PreviewHit)[]} hits */
  show(hits) {
    const { options } = this;
    const chosen = options[this.active];
    if (hits.length && "id" in hits[0]) {
      this.#snippets = hits.some((hit) => "id" in hit && hit.snippet.text);
      this.#bylines = hits.some((hit) => "id" in hit && this.#byline(hit).length);
    }
    const isPreviewed = (/** @type {Hit | PreviewHit} */ hit, /** @type {number} */ i) =>
      "id" in hit && !options[i].hit && options[i].title === hit.title && options[i].match === hit.match;
    if (hits.length === options.length && hits.every(isPreviewed)) {
      return hits.forEach((hit, i) => this.#draw(i, hit));
    }
    const { lostActive } = this;
    this.options = [];
    fill(this.element);
    this.add(hits);
    this.element.scrollTop = 0;
    this.activate(this.options.findIndex(({ title }) => title === chosen?.title));
    this.lostActive = this.active < 0 && (lostActive || !!chosen);
  }

  /** @param {(Hit | PreviewHit)[]} hits */
  add(hits) {
    for (const hit of hits) {
      const { title, match } = hit;
      const element = h("a", "id" in hit ? {} : `${this.#snippets ? "held" : ""} ${this.#bylines ? "signed" : ""}`);
      this.element.append(element);
      this.#draw(this.options.push({ title, match, element }) - 1, hit);
    }
  }

  /** @param {Hit} hit */
  #byline(hit) {
    const info = /** @type {Info} */ (this.info);
    const venue = referenceText({ fields: { venue: hit.fields.venue, year: hit.fields.year } }, info);
    const authors = hit.authors.length > 0 && h("span", { part: "authors" }, ...authorList(hit, info, AUTHORS));
    return [authors, venue && h("span", { part: "reference" }, venue)].filter(Boolean);
  }

  /** @param {number} position @param {Hit | PreviewHit} hit */
  #draw(position, hit) {
    const option = this.options[position];
    const whole = "id" in hit ? hit : undefined;
    const href = safeUrl(whole?.url);
    // A link stays the element that it was, so that a press which spans the answer's arrival is still a click.
    if (whole && !href) option.element.replaceWith((option.element = h("div", option.element.className)));
    const { element } = option;
    option.hit = whole;
    element.onclick = (event) => this.#choose(option, event);
    const selected = position === this.active;
    set(element, { href, id: "hit-" + position, role: "option", part: "result", tabindex: -1 });
    set(element, { "aria-selected": selected });
    fill(
      element,
      hit.match !== (this.options[position - 1]?.match ?? "all") && h("div", "group", this.#t(hit.match)),
      h("div", { class: "title", part: "title" }, marked(hit.title, hit.titleMarks)),
      h("div", "byline", ...(whole ? this.#byline(whole) : [])),
      h("div", { class: "snippet", part: "snippet" }, ...(whole ? snippetOf(whole) : [])),
    );
  }
}
