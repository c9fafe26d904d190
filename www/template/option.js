// The page's markup as an option of the box's listbox.

import { fill, h, set } from "../common/dom.js";
import { isModified } from "../common/keyboard.js";
import { safeUrl } from "../common/links.js";

/** @import { Context, Hit, PreviewHit, Shown } from "../common/types.js" */
/** @import { Option } from "../elements/box/hit-list.js" */
/** @import { OwnRows } from "./rows.js" */

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";

/** @type {WeakMap<Option, ReturnType<OwnRows["add"]>>} */
const drawn = new WeakMap();

/** For markup without a link to its hit: one around it all, or beside it if it has controls. @param {HTMLElement} content @param {Shown} hit */
function addLink(content, hit) {
  const link = h("a", { href: safeUrl(hit.url) });
  if (content.querySelector(CONTROLS)) {
    link.style.cssText = "position:absolute;inset:0;pointer-events:none";
  } else {
    link.style.cssText = "display:block;color:inherit;text-decoration:none";
    link.append(...content.childNodes);
  }
  return content.appendChild(link);
}

/**
 * An option can hold no control, and a listbox nothing but options. So the hit's link is the option, whatever is
 * around it is hidden from a screen reader, and its name tells the whole row.
 * @param {HTMLElement} content
 * @param {HTMLAnchorElement} link
 */
function exposeOnly(content, link) {
  const texts = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  let name = "";
  for (const control of content.querySelectorAll(CONTROLS)) set(control, { tabindex: -1 });
  for (let at = /** @type {HTMLElement} */ (link); at !== content; at = /** @type {HTMLElement} */ (at.parentElement)) {
    if (at !== link) set(at, { role: "none" });
    for (const other of at.parentElement?.children ?? []) if (other !== at) set(other, { "aria-hidden": true });
  }
  // Marks split words, and all other elements part them.
  for (let node; (node = texts.nextNode());) {
    const isJoined = node.parentElement?.localName === "mark" || node.previousSibling?.nodeName === "MARK";
    name += (isJoined ? "" : " ") + node.textContent;
  }
  if (link.textContent?.trim() !== content.textContent?.trim()) set(link, { "aria-label": name.trim() });
}

/**
 * Draws a hit into its option's row, and makes the hit's link the option's element.
 * @param {OwnRows} rows
 * @param {Option} option
 * @param {Hit | PreviewHit} hit
 * @param {HTMLElement | false} heading of the group that it begins
 * @param {(option: Option, event: MouseEvent) => void} choose
 */
export function option(rows, option, hit, heading, choose) {
  const own =
    drawn.get(option) ??
    rows.add((content, link, hit) => exposeOnly(content, (option.element = link ?? addLink(content, hit))));
  drawn.set(option, own);
  set(option.row, { class: "own", part: "result" });
  if (!own.slot.parentNode) fill(option.row, heading, own.slot);
  own.draw(hit);

  option.row.onclick = (event) => {
    const { element } = option;
    const control = /** @type {HTMLAnchorElement | null} */ (/** @type {Element} */ (event.target).closest(CONTROLS));
    const isInside = control && element.closest("[slot]")?.contains(control);
    if (isInside && control !== element && control.href !== element.href) return;
    if (isInside || !element.href) return choose(option, event);
    // The whole row acts as its link does.
    if (!isModified(event)) return element.click();
    choose(option, event);
    window.open(element.href, "_blank", "noopener");
  };
}

/**
 * Shows which option is active. An id cannot name an element outside the field's shadow tree.
 * @param {Context} context
 * @param {HTMLInputElement} input
 * @param {Option | undefined} option
 */
export function pointAt(context, input, option) {
  context.root.querySelector("[part~=active]")?.part.remove("active");
  option?.row.part.add("active");
  if (Reflect.has(input, "ariaActiveDescendantElement")) input.ariaActiveDescendantElement = option?.element ?? null;
  else if (option) context.announce(option.title);
}
