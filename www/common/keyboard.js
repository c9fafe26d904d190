// Whose key press is it?

/**
 * Safari ends a composition before it sends the key that ended it, and only code 229 tells.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/** @param {KeyboardEvent} event */
export function isTyped(event) {
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  return target.isContentEditable || target.matches?.("input:not([type=checkbox]),textarea,select,dialog[open] *");
}

/** Whether the reader asks for another tab or window. @param {MouseEvent | KeyboardEvent} event */
export const isModified = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

/**
 * Whether a key may act as a single-key shortcut: unmodified, unclaimed and not typed into a field.
 * @param {KeyboardEvent} event
 */
export function isFreeKey(event) {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return !(isTyped(event) || event.defaultPrevented || modified || isComposing(event));
}

/**
 * Takes a key that was acted on from the browser, and from the page, which hears neither its press nor its release.
 * @param {KeyboardEvent} event
 */
export function claim(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  const release = (/** @type {KeyboardEvent} */ up) => up.key === event.key && up.stopPropagation();
  addEventListener("keyup", release, { capture: true, once: true });
}

/**
 * Keeps what is typed inside an element from the page. Seen from outside a shadow tree, the target is no field, so
 * the page's single-key shortcuts would fire. Its chords, Escape and Tab still reach it.
 * @param {HTMLElement} frame
 */
export function containTyping(frame) {
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    frame.addEventListener(type, (event) => {
      // AltGr, which types letters, comes as Ctrl with Alt.
      const chord = event.metaKey || (event.ctrlKey && !event.altKey);
      if (isTyped(event) && !chord && event.key !== "Escape" && event.key !== "Tab") event.stopPropagation();
    });
  }
}
