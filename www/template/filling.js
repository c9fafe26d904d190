// Filling a copy of the page's <template>. A value becomes a text node or an attribute's text, and never markup.

import { safeUrl } from "../common/links.js";
import { textsOf } from "./values.js";

/** @import { Shown } from "../common/types.js" */

/** Splitting by it leaves the names at the odd places. */
const PLACEHOLDER = /\{\{\s*([^{}]+?)\s*\}\}/;
/** Where a value would be run, or would load a document or a style. */
const ACTIVE_ELEMENTS = "script, style, link, meta, base, iframe, frame, object, embed, animate, set";
const ACTIVE_ATTRIBUTES = /^(on|style$|srcdoc$)/i;
const ADDRESSES = /^((xlink:)?href|src|srcset|poster|(form)?action|cite|ping|background)$/i;

/** @type {Set<string>} */
const warned = new Set();

/** @param {string} place */
function refuse(place) {
  if (!warned.has(place)) console.warn(`papersift: a template cannot have a placeholder in ${place}. It is left out.`);
  warned.add(place);
}

/**
 * An address whose every placeholder has a value. One that follows fixed text is a part of a path or of a query.
 * @param {string[]} pieces
 * @param {Shown} hit
 * @param {boolean} isSet of several, as in `srcset`
 */
function address(pieces, hit, isSet) {
  let text = "";
  for (const [i, piece] of pieces.entries()) {
    const [value] = i % 2 ? textsOf(hit, piece) : [piece];
    if (value === undefined) return;
    const isWhole = !text.trim() || (isSet && /,\s*$/.test(text));
    const special = isWhole ? (isSet ? /[\s,]/g : /(?!)/g) : /[?#]/.test(text) ? /[ -,/:-@]/g : /[\s,?#\\]/g;
    text += i % 2 ? value.replace(special, encodeURIComponent) : value;
  }
  if (!isSet) return safeUrl(text);
  return text.split(",").every((source) => safeUrl(source.trim().split(/\s/)[0])) ? text : undefined;
}

/** @param {Element} element @param {Shown} hit @param {boolean} isPreview */
function fillAttributes(element, hit, isPreview) {
  for (const attribute of [...element.attributes]) {
    const { name } = attribute;
    const pieces = attribute.value.split(PLACEHOLDER);
    if (pieces.length === 1) continue;
    let text;
    if (ACTIVE_ATTRIBUTES.test(name)) refuse(name);
    else if (ADDRESSES.test(name)) text = address(pieces, hit, name === "srcset");
    else text = pieces.map((piece, i) => (i % 2 ? textsOf(hit, piece).join(", ") : piece)).join("");
    // An empty `alt` says that the image is decoration.
    if (text || name === "alt") attribute.value = text ?? "";
    else element.removeAttribute(name);
  }
  if (!element.matches("img, source") || element.matches("[src], [srcset]")) return;
  if (isPreview && element instanceof HTMLImageElement) keepRoom(element);
  else element.remove();
}

/** An image that shows nothing, and moves nothing. @param {HTMLImageElement} image */
export function keepRoom(image) {
  image.style.visibility = "hidden";
  // Without a source or an `alt`, it is a box of its given size.
  for (const name of ["src", "srcset", "alt"]) image.removeAttribute(name);
}

/** @param {Text} node @param {(name: string) => Node | string} contentOf */
function fillText(node, contentOf) {
  const pieces = node.data.split(PLACEHOLDER);
  const parent = /** @type {HTMLElement | null} */ (node.parentElement);
  if (pieces.length === 1) return;
  const filled = pieces.map((piece, i) => (i % 2 ? contentOf(piece) : piece));
  node.replaceWith(...filled.filter(Boolean));
  // A badge without a word would still be painted. A link may be the row's own, and a cell holds its column.
  if (parent && !parent.children.length && !parent.textContent?.trim() && !parent.matches("a, td")) {
    parent.style.display = "none";
  }
}

/**
 * @param {HTMLTemplateElement} template
 * @param {Shown} hit
 * @param {{ title: Node, snippet: Node | "", preview: boolean }} marked
 */
export function filled(template, hit, { title, snippet, preview }) {
  // The copy is made in the template's own document, where an address with a placeholder is not fetched.
  const copy = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  // A framework puts the children into the element itself.
  copy.append(...[...template.childNodes].map((child) => copy.ownerDocument.importNode(child, true)));
  for (const element of copy.querySelectorAll(ACTIVE_ELEMENTS)) {
    const texts = [element.textContent ?? "", ...[...element.attributes].map(({ value }) => value)];
    if (!texts.some((text) => PLACEHOLDER.test(text))) continue;
    refuse(`<${element.localName}>`);
    element.remove();
  }
  for (const element of copy.querySelectorAll("*")) fillAttributes(element, hit, preview);

  /** @type {Map<string, Node | "">} */
  const nodes = new Map(Object.entries({ title, snippet }));
  /** @param {string} name */
  function contentOf(name) {
    const node = nodes.get(name);
    if (node) nodes.set(name, node.cloneNode(true));
    // A previewed row keeps a line for what it may get.
    return node ?? (textsOf(hit, name).join(", ") || (preview ? "\u00a0" : ""));
  }
  // All are listed first, so that a value which looks like a placeholder stays as it is.
  const texts = [];
  const walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const node of texts) fillText(node, contentOf);
  return copy;
}
