// Putting a row back where it stood on the screen.

/** Rows that come into view are laid out a frame later, and not every browser then holds the view still. */
const FRAMES = 3;

/** The nearest ancestor that scrolls, also outside shadow trees; else the window. @param {Node} node */
function scrollerOf(node) {
  for (let at = node.parentNode; at && at !== document.body; at = at instanceof ShadowRoot ? at.host : at.parentNode) {
    if (
      at instanceof Element &&
      at.scrollHeight > at.clientHeight &&
      /auto|scroll/.test(getComputedStyle(at).overflowY)
    )
      return at;
  }
  return document.body.scrollHeight > document.body.clientHeight && document.body.scrollTop ? document.body : window;
}

/** @param {HTMLElement} element @param {number} top in pixels from the viewport's @param {AbortSignal} signal */
export async function holdAt(element, top, signal) {
  element.scrollIntoView({ block: "center", behavior: "instant" });
  const scroller = scrollerOf(element);
  for (let frame = 0; frame <= FRAMES && !signal.aborted; frame++) {
    if (frame) await new Promise(requestAnimationFrame);
    const off = element.getBoundingClientRect().top - top;
    if (element.isConnected && Math.abs(off) >= 1) scroller.scrollBy({ top: off, behavior: "instant" });
  }
}
