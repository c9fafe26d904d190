// A panel under its anchor, in the top layer, where no overflow or z-index of the page can hide it.

const GAP = 6;
const MARGIN = 8;
const MIN_WIDTH = 480;
const MIN_HEIGHT = 240;

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} anchor
 * @param {AbortSignal} signal
 * @returns {(open: boolean) => void} shows or hides the panel
 */
export function popup(panel, anchor, signal) {
  function place() {
    if (panel.hidden) return;
    const box = anchor.getBoundingClientRect();
    const room = document.documentElement.clientWidth - 2 * MARGIN;
    const width = Math.min(Math.max(box.width, MIN_WIDTH), room);
    const below = innerHeight - box.bottom;
    const upwards = below < MIN_HEIGHT && box.top > below;
    Object.assign(panel.style, {
      width: width + "px",
      left: Math.max(MARGIN, Math.min(box.left, room + MARGIN - width)) + "px",
      top: upwards ? "auto" : box.bottom + GAP + "px",
      bottom: upwards ? innerHeight - box.top + GAP + "px" : "auto",
      maxHeight: `min(36em, ${(upwards ? box.top : below) - GAP - MARGIN}px)`,
    });
  }

  panel.popover = "manual";
  for (const type of ["scroll", "resize"]) addEventListener(type, place, { signal, capture: true, passive: true });
  return (open) => {
    panel.hidden = !open;
    if (panel.isConnected) panel.togglePopover(open);
    place();
  };
}
