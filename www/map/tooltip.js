// The ring round the point under the pointer, and its paper's title.

import { h } from "../common/dom.js";

/** @import { Camera, Points } from "./camera.js" */

/** A pointer that is only passing fetches nothing. */
const DWELL_MS = 70;
const OFFSET = 14;

/** @param {Camera} camera @param {Points} points @param {(point: number) => Promise<string | undefined>} titleOf */
export function tooltip(camera, points, titleOf) {
  const ring = h("div", { class: "ring", hidden: true });
  const tip = h("div", { class: "tip", hidden: true });
  let point = -1;
  let dwelling = 0;

  function place() {
    if (point < 0) return;
    const { scale, left, top } = camera.view();
    const [x, y] = [points.x[point] * scale + left, points.y[point] * scale + top];
    const { offsetWidth: width, offsetHeight: height } = tip;
    ring.style.translate = `${x}px ${y}px`;
    const across = Math.max(Math.min(x - width / 2, camera.width - width - 4), 4);
    tip.style.translate = `${across}px ${y > height + OFFSET ? y - height - OFFSET : y + OFFSET}px`;
  }

  return {
    elements: [ring, tip],
    place,

    /** @param {number} next -1 for none */
    show(next) {
      if (next === point) return;
      point = next;
      ring.hidden = point < 0;
      tip.hidden = true;
      place();
      clearTimeout(dwelling);
      if (point < 0) return;
      dwelling = window.setTimeout(async () => {
        // A failure here is not worth a message: a click on the point reports it.
        const title = await titleOf(next).catch(() => undefined);
        if (next !== point || !title) return;
        tip.textContent = title;
        tip.hidden = false;
        place();
      }, DWELL_MS);
    },
  };
}
