// The map's named regions: their labels on screen, and the papers that each stands for.

import { h } from "../common/dom.js";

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

    /** Shows the largest regions' labels first, and none that would cover another. */
    place() {
      const { scale, left, top } = camera.view();
      /** @type {{ text: string, x: number, y: number, w: number, h: number }[]} */
      const placed = [];
      for (const { element, level, w, h, ...label } of ranked) {
        const [centre, y] = [label.x * scale + left, label.y * scale + top];
        const x = Math.min(Math.max(centre, w / 2 + GAP), camera.width - w / 2 - GAP);
        const gap = camera.zoom >= ZOOM_PER_LEVEL ** level ? GAP : WIDE_GAP;
        const shown =
          camera.zoom >= ZOOM_PER_LEVEL ** (level - 1) &&
          !placed.some(({ text }) => text === label.text) &&
          Math.abs(x - centre) < w / 2 &&
          Math.abs(y - camera.height / 2) < (camera.height - h) / 2 &&
          placed.every((o) => Math.abs(o.x - x) > (o.w + w) / 2 + gap || Math.abs(o.y - y) > (o.h + h) / 2 + gap);
        element.style.visibility = shown ? "" : "hidden";
        if (!shown) continue;
        placed.push({ text: label.text, x, y, w, h });
        element.style.translate = `${Math.round(x - w / 2)}px ${Math.round(y - h / 2)}px`;
      }
    },
  };
}

/**
 * The points that are nearer to a label than to any other of its level.
 * @param {{ x: number[], y: number[], labels: Label[] }} map
 * @param {Label} label
 */
export function pointsOf({ x, y, labels }, label) {
  const rivals = labels.filter(({ level }) => level === label.level);
  /** @param {Label} to @param {number} i */
  const distance = (to, i) => (to.x - x[i]) ** 2 + (to.y - y[i]) ** 2;
  return [...x.keys()].filter((i) => rivals.every((rival) => distance(rival, i) >= distance(label, i)));
}
