// A panel under its anchor, in the top layer, where no overflow or z-index of the page can hide it.

/** The panel's top margin. */
const GAP = 6;
const MARGIN = 8;
const MIN_WIDTH = 480;
const MIN_HEIGHT = 240;

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} anchor
 * @returns {(open: boolean) => void} shows or hides the panel
 */
export function popup(panel, anchor) {
  let frame = 0;

  /** No event tells that a layout shift has moved the anchor, so an open panel looks on every frame. */
  function place() {
    cancelAnimationFrame(frame);
    if (panel.hidden || !panel.isConnected) return;
    frame = requestAnimationFrame(place);
    const box = anchor.getBoundingClientRect();
    const room = document.documentElement.clientWidth - 2 * MARGIN;
    const width = Math.min(Math.max(box.width, MIN_WIDTH), room);
    // An on-screen keyboard shrinks the visual viewport alone.
    const { offsetTop = 0, height = innerHeight } = visualViewport ?? {};
    const [above, below] = [box.top - offsetTop, offsetTop + height - box.bottom];
    const upwards = below < MIN_HEIGHT && above > below;
    Object.assign(panel.style, {
      width: width + "px",
      left: Math.max(MARGIN, Math.min(box.left, room + MARGIN - width)) + "px",
      top: (upwards ? box.top - 2 * GAP : box.bottom) + "px",
      translate: upwards ? "0 -100%" : "",
      maxHeight: `min(36em, ${(upwards ? above : below) - GAP - MARGIN}px)`,
    });
  }

  panel.popover = "manual";
  return (open) => {
    const opening = open && panel.hidden;
    panel.hidden = !open;
    if (panel.isConnected) panel.togglePopover(open);
    if (opening) place();
  };
}
