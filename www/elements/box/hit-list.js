// The box's listbox: an option for each hit, of which one may be active.

import { authorList, referenceText } from "../../common/byline.js";
import { fill, h, marked, set } from "../../common/dom.js";
import { fittedSnippet } from "../../common/hits.js";
import { safeUrl } from "../../common/links.js";
import { distinctive } from "../../common/things.js";

/** @import { Design, Hit, Info, PreviewHit, Translate } from "../../common/types.js" */
/**
 * @typedef {object} Option
 * @property {string} title
 * @property {string} match
 * @property {HTMLElement & { href?: string }} element has the role
 * @property {HTMLElement} row the same, but in the page's own design, where it shows the element and more
 * @property {Hit} [hit] absent in a preview
 * @typedef {[position: number, top: number]} Place an option, and how far below the top of the list it is seen
 */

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
  /** @type {Design | undefined} */
  design;
  /** @type {Place | undefined} */
  #place;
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
    const before = this.active;
    const option = this.options[position];
    this.active = position;
    this.lostActive = false;
    this.#reflect(before);
    this.#reflect(position);
    option?.row.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} position */
  #reflect(position) {
    const option = this.options[position];
    const selected = position === this.active;
    option?.element.setAttribute("aria-selected", String(selected));
    if (!selected) return;
    if (this.design) this.design.pointAt(this.#input, option);
    else set(this.#input, { "aria-activedescendant": option?.element.id });
  }

  /** @param {Option} option */
  #top = ({ row }) => row.getBoundingClientRect().top - this.element.getBoundingClientRect().top;

  /** Notes where the reader is, to come back to. @param {Option} option */
  leaveAt(option) {
    return (this.#place = [this.options.indexOf(option), this.#top(option)]);
  }

  /** @param {Place} [place] */
  returnTo(place = this.#place) {
    const option = place && this.options[place[0]];
    if (!option) return;
    this.#place = place;
    this.activate(place[0]);
    this.element.scrollTop += this.#top(option) - place[1];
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
    this.design?.clear();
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
      const held = "id" in hit ? {} : `${this.#snippets ? "held" : ""} ${this.#bylines ? "signed" : ""}`;
      const element = h(this.design ? "div" : "a", held);
      this.element.append(element);
      this.#draw(this.options.push({ title, match, element, row: element }) - 1, hit);
    }
  }

  /** @param {Hit} hit */
  #byline(hit) {
    const info = /** @type {Info} */ (this.info);
    const own = distinctive(hit, info);
    const venue = referenceText(own, info) || /** @type {string} */ (hit.fields.venue && own.fields.year);
    const names = authorList(hit, info, AUTHORS);
    const authors = names.length > 0 && h("span", { part: "authors" }, ...names);
    return [authors, venue && h("span", { part: "reference" }, venue)].filter(Boolean);
  }

  /** @param {number} position @param {Hit | PreviewHit} hit */
  #draw(position, hit) {
    const option = this.options[position];
    const whole = "id" in hit ? hit : undefined;
    const heading = hit.match !== (this.options[position - 1]?.match ?? "all") && h("div", "group", this.#t(hit.match));
    option.hit = whole;
    if (this.design) {
      this.design.option(option, hit, heading, this.#choose);
    } else {
      const href = safeUrl(whole?.url);
      // A link stays the element that it was, so that a press which spans the answer's arrival is still a click.
      if (whole && !href) option.row.replaceWith((option.element = option.row = h("div", option.row.className)));
      option.row.onclick = (event) => this.#choose(option, event);
      set(option.row, { href, id: "hit-" + position, part: "result" });
      fill(
        option.row,
        heading,
        h("div", { class: "title", part: "title" }, marked(hit.title, hit.titleMarks)),
        h("div", "byline", ...(whole ? this.#byline(whole) : [])),
        h("div", { class: "snippet", part: "snippet" }, ...(whole ? snippetOf(whole) : [])),
      );
    }
    set(option.element, { role: "option", tabindex: -1 });
    this.#reflect(position);
  }
}
