// Whose key press is it?

/**
 * Safari ends a composition before it sends the key that ended it, and only code 229 tells.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/**
 * Whether a key may act as a single-key shortcut: unmodified, unclaimed and not typed into a field.
 * @param {KeyboardEvent} event
 */
export function isFreeKey(event) {
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  const typed = target.isContentEditable || target.matches?.("input:not([type=checkbox]),textarea,select");
  return !(typed || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isComposing(event));
}
