// What is on the map's stage, and when it is drawn again.

import { h } from "../common/dom.js";
import { Camera } from "./camera.js";
import { painter, pixelOf } from "./painter.js";
import { labelLayer } from "./regions.js";
import { tooltip } from "./tooltip.js";

/** @typedef {ReturnType<typeof mapScene>} Scene */

/** A map that has been still for this long is drawn sharp. */
const REST_MS = 300;
/** Up to this many hits, each matters more than the label over it. */
const FEW_HITS = 10;

/**
 * @param {import("../explorer/types.js").App} app
 * @param {{ x: number[], y: number[], labels: import("./regions.js").Label[] }} map
 * @param {string} hint
 * @param {Parameters<typeof tooltip>[2]} titleOf
 */
export function mapScene({ nav, signal }, map, hint, titleOf) {
  const camera = new Camera(map);
  const canvas = h("canvas", { tabindex: 0, role: "img", "aria-label": hint });
  const paint = painter(canvas, camera, map);
  const labels = labelLayer(map.labels, camera);
  const tip = tooltip(camera, map, titleOf);
  const outline = h("div", { class: "outline", hidden: true });
  const stage = h("div", { class: "stage", part: "map" }, canvas, labels.element, outline, ...tip.elements);
  let background = { css: "", pixel: 0 };
  let frame = 0;
  let resting = 0;

  function redraw() {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      const { colours, lit, toFrame } = scene;
      const css = getComputedStyle(stage).backgroundColor;
      if (css !== background.css) background = { css, pixel: pixelOf(css) };
      if (toFrame?.length && camera.width) camera.fit(map, toFrame);
      if (camera.width) scene.toFrame = undefined;
      paint(background.pixel, colours, lit, resting !== 0);
      tip.place();
      const few = lit && lit.length <= FEW_HITS && nav.state.q ? [...lit] : [];
      labels.place(
        nav.state.region,
        few.map((i) => ({ x: map.x[i], y: map.y[i] })),
      );
    });
  }

  const resizing = new ResizeObserver(() => {
    Object.assign(camera, { width: stage.clientWidth, height: stage.clientHeight });
    labels.measure();
    redraw();
  });
  resizing.observe(stage);
  signal.addEventListener("abort", () => resizing.disconnect());
  // The stage's colour has a transition only so that any change of theme is heard here.
  stage.ontransitionend = redraw;

  const scene = {
    stage,
    camera,
    tip,
    redraw,
    /** @type {Int32Array} each point's pixel */
    colours: new Int32Array(),
    /** @type {Int32Array | undefined} the hits */
    lit: undefined,
    /** @type {number[] | undefined} the points to move the camera to, once the stage has a size */
    toFrame: undefined,

    moved() {
      clearTimeout(resting);
      resting = window.setTimeout(() => ((resting = 0), redraw()), REST_MS);
      redraw();
    },

    /** A hit wins over a faded point beside it. @param {number} x @param {number} y @param {number} reach @returns {number} */
    pointAt(x, y, reach) {
      const hit = scene.lit ? camera.nearest(map, x, y, reach, scene.lit) : -1;
      return hit < 0 ? camera.nearest(map, x, y, reach, map.x.keys()) : hit;
    },

    /** @param {DOMRect | undefined} box a selection that is being dragged */
    outline(box) {
      outline.hidden = !box;
      if (!box) return;
      const inset = [box.top, camera.width - box.right, camera.height - box.bottom, box.left];
      outline.style.inset = inset.map((distance) => distance + "px").join(" ");
    },
  };
  return scene;
}
