// The map's named regions: their labels on screen, and the papers that each stands for.

import { h } from "../common/dom.js";
import { areaOf } from "../explorer/state/state.js";

/** @import { Index } from "../common/types.js" */
/** @import { Camera } from "./camera.js" */
/** @typedef {{ text: string, x: number, y: number, level: number, size: number }} Label */

/** Each finer level of labels is due when the zoom has grown by this much. A level early, it fills wide gaps. */
const ZOOM_PER_LEVEL = 1.9;
const GAP = 5;
const WIDE_GAP = 26;

/** @param {Label[]} labels @param {Camera} camera */
export function labelLayer(labels, camera) {
  const ranked = labels
    .toSorted((a, b) => a.level - b.level || b.size - a.size)
    .map((label) => ({ ...label, element: h("span", label.level ? "fine" : "coarse", label.text), w: 0, h: 0 }));

  return {
    element: h("div", { class: "labels", "aria-hidden": true }, ...ranked.map(({ element }) => element)),

    measure() {
      for (const label of ranked) Object.assign(label, { w: label.element.offsetWidth, h: label.element.offsetHeight });
    },

    /**
     * Shows the chosen label, then those of the largest regions, and none that would cover another.
     * @param {string} chosen
     * @param {{ x: number, y: number }[]} hits points that no label may cover either, since it would take their clicks
     */
    place(chosen, hits) {
      const { scale, left, top } = camera.view();
      /** @type {{ text: string, x: number, y: number, w: number, h: number }[]} */
      const placed = hits.map(({ x, y }) => ({ text: "", x: x * scale + left, y: y * scale + top, w: 0, h: 0 }));
      for (const { element, level, w, h, ...label } of ranked.toSorted(
        (a, b) => +(b.text === chosen) - +(a.text === chosen),
      )) {
        const [centre, y] = [label.x * scale + left, label.y * scale + top];
        const x = Math.min(Math.max(centre, w / 2 + GAP), camera.width - w / 2 - GAP);
        const gap = camera.zoom >= ZOOM_PER_LEVEL ** level ? GAP : WIDE_GAP;
        const shown =
          (label.text === chosen || camera.zoom >= ZOOM_PER_LEVEL ** (level - 1)) &&
          !placed.some(({ text }) => text === label.text) &&
          Math.abs(x - centre) < w / 2 &&
          Math.abs(y - camera.height / 2) < (camera.height - h) / 2 &&
          placed.every((o) => Math.abs(o.x - x) > (o.w + w) / 2 + gap || Math.abs(o.y - y) > (o.h + h) / 2 + gap);
        element.classList.toggle("chosen", label.text === chosen);
        element.style.visibility = shown ? "" : "hidden";
        if (!shown) continue;
        placed.push({ text: label.text, x, y, w, h });
        element.style.translate = `${Math.round(x - w / 2)}px ${Math.round(y - h / 2)}px`;
      }
    },
  };
}

/**
 * The points of a region. Those of a label are the papers around it that use its phrase: its part of the map also
 * holds other topics, which the label does not describe. A label that a rebuild has dropped stands for its phrase.
 * @param {Index} index
 * @param {{ x: number[], y: number[], labels: Label[] }} map
 * @param {string} region
 */
export async function pointsIn(index, { x, y, labels }, region) {
  const all = [...x.keys()];
  const area = areaOf(region);
  if (area) return all.filter((i) => x[i] >= area[0] && y[i] >= area[1] && x[i] <= area[2] && y[i] <= area[3]);
  const label = labels.find(({ text }) => text === region);
  const phrase = `"${region.replaceAll('"', " ")}"`;
  const { points = [] } = await index.search(phrase, { limit: 0, points: true, correct: false });
  if (!label) return points;
  /** @param {Label} to @param {number} i */
  const distance = (to, i) => (to.x - x[i]) ** 2 + (to.y - y[i]) ** 2;
  const rivals = labels.filter(({ level }) => level === label.level);
  // A topic may run on past the midway to the next label, as far as the region's size reaches.
  const reach = Float64Array.from(all, (i) => distance(label, i)).sort()[label.size - 1];
  const isNear = (/** @type {number} */ i) =>
    distance(label, i) <= reach || rivals.every((rival) => distance(rival, i) >= distance(label, i));
  return points.filter(isNear);
}
