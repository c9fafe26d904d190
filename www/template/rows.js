// Rows that are children of the element, where the page's styles apply. A <slot> shows each in its place.

import { fill, h, marked } from "../common/dom.js";
import { fittedSnippet } from "../common/hits.js";
import { safeUrl } from "../common/links.js";
import { filled, keepRoom } from "./filling.js";

/** @import { Context, PreviewHit, Shown } from "../common/types.js" */

/** The characters of a usual snippet, and the fewest that are worth showing. */
const SNIPPET = { usual: 240, least: 40 };
/** Characters that surely fit, whatever the page's design. */
const ROOM = 75;
/** As wide as a word of six characters, with its space. */
const BLANK_WORD = "\u00a0".repeat(10) + " ";

const BLANK = { id: "", url: null, authors: [], keywords: [], fields: {} };

/** A snippet that ends within `length` characters. @param {NonNullable<Shown["snippet"]>} snippet @param {number} length */
function shortened(snippet, length) {
  const nodes = fittedSnippet(snippet, ROOM);
  let left = length;
  for (const node of [...nodes.childNodes]) {
    const text = node.textContent ?? "";
    if (left < 0) node.remove();
    else if ((left -= text.length) < 0) {
      node.textContent = text.slice(0, left).replace(/\s+\S*$|[\ud800-\udbff]$/, "") + " …";
    }
  }
  return nodes;
}

/** @param {Element} element */
function typeOf(element) {
  const { fontFamily, fontSize } = getComputedStyle(element);
  return { fontFamily, fontSize };
}

export class OwnRows {
  #host;
  #life = new AbortController();
  #made = 0;
  /** @type {ReturnType<typeof typeOf> | undefined} read once for a list, as it costs a layout */
  #pageStyle;
  /** How long the next preview's snippets will probably be. */
  #snippetLength = SNIPPET.usual;

  /** @param {Context["host"]} host */
  constructor(host) {
    this.#host = host;
  }

  clear() {
    this.#life.abort();
    this.#life = new AbortController();
    this.#pageStyle = undefined;
  }

  /**
   * A row, and the way to draw it: as a preview if the hit has no id, and then once more.
   * @param {(content: HTMLElement, link: HTMLAnchorElement | undefined, hit: Shown) => void} [finish] runs on each
   *   drawing, with the link that stands for the hit
   */
  add(finish) {
    const name = "papersift-" + this.#made++;
    const [slot, content] = [h("slot", { name }), h("div", { slot: name })];
    // The frame lets none of the page's type through.
    Object.assign(slot.style, (this.#pageStyle ??= typeOf(this.#host)));
    let drawing = new AbortController();
    const remove = () => (drawing.abort(), content.remove());
    this.#life.signal.addEventListener("abort", remove);
    this.#host.append(content);
    // The event of an image that fails does not bubble.
    content.addEventListener("error", ({ target }) => target instanceof HTMLImageElement && keepRoom(target), true);

    /** @param {Shown | PreviewHit} given */
    const draw = (given) => {
      const hit = whole(given);
      const held = content.hasChildNodes() ? content.getBoundingClientRect().height : 0;
      const blank = BLANK_WORD.repeat(this.#snippetLength / 6);
      const snippet = h("span", {}, hit.id ? fittedSnippet(hit.snippet, ROOM) : blank);
      if (hit.id) this.#snippetLength = (3 * this.#snippetLength + hit.snippet.text.length) / 4;
      drawing.abort();
      drawing = new AbortController();
      fill(content, this.#markup(hit, snippet, drawing.signal));
      const link = linkOf(content, hit);
      finish?.(content, link, hit);
      if (held) keepHeight(content, held, snippet, hit.snippet);
      return link;
    };
    return { slot, draw };
  }

  /** @param {Shown} hit @param {HTMLElement} snippet @param {AbortSignal} signal */
  #markup(hit, snippet, signal) {
    const host = this.#host;
    const title = () => marked(hit.title, hit.titleMarks);
    const parts = { title: title(), snippet: snippet.textContent ? snippet : /** @type {""} */ (""), preview: !hit.id };
    const template = /** @type {HTMLTemplateElement | null} */ (host.querySelector(":scope > template"));
    try {
      return host.render?.(hit, { ...parts, signal }) ?? (template ? filled(template, hit, parts) : title());
    } catch (error) {
      // A function may well count on a field that a preview lacks.
      if (hit.id) reportError(error);
      return title();
    }
  }
}

/** A hit with all its members, from a preview or from a paper of the reading list. @param {Shown | PreviewHit} given */
function whole(given) {
  /** @type {Shown} */
  const hit = { ...BLANK, ...given };
  const { abstract = "" } = hit;
  const opening = shortened({ text: abstract, marks: [] }, SNIPPET.usual).textContent ?? "";
  return { ...hit, snippet: hit.snippet ?? { text: opening, marks: [] } };
}

/** The link that stands for a hit: the one around its title, or else one to its address. @param {HTMLElement} content @param {Shown} hit */
function linkOf(content, { title, url }) {
  const links = [...content.querySelectorAll("a")];
  return links.find((link) => link.textContent?.includes(title)) ?? links.find((link) => link.href === safeUrl(url));
}

/**
 * Holds a row to the height of its preview, so that nothing moves under the pointer. The snippet is what gives way.
 * @param {HTMLElement} content
 * @param {number} height
 * @param {HTMLElement} element
 * @param {NonNullable<Shown["snippet"]>} snippet
 */
function keepHeight(content, height, element, snippet) {
  content.style.minHeight = height + "px";
  const isTaller = () => element.isConnected && content.getBoundingClientRect().height > height + 0.5;
  for (let length = snippet.text.length; length > SNIPPET.least && isTaller();) {
    fill(element, shortened(snippet, (length = Math.floor(length * 0.85))));
  }
}
