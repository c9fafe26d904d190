// Mouse, touch and keyboard on the map.

import { set } from "../common/dom.js";
import { claim } from "../common/keyboard.js";

/** @import { Camera } from "./camera.js" */

/** A press that strays less than this is a click. */
const SLOP = 5;
const KEY_PAN = 60;
export const ZOOM_STEP = 1.6;

/**
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {object} map
 * @param {() => void} map.moved the camera has changed
 * @param {() => boolean} map.selecting whether a drag selects
 * @param {(x: number, y: number) => void} map.hover
 * @param {(label: string) => void} map.choose
 * @param {(x: number, y: number, touch: boolean) => void} map.pick
 * @param {(box: DOMRect | undefined) => void} map.outline a selection is being dragged
 * @param {(box: DOMRect) => void} map.select
 */
export function listen(surface, camera, map) {
  /** @type {Map<number, { x: number, y: number }>} */
  const pointers = new Map();
  let press = { x: 0, y: 0, dragged: false, selects: false, label: "" };

  /** @param {MouseEvent} event */
  function locate({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {Event} event */
  const labelAt = ({ target }) => /** @type {Element} */ (target).closest(".labels span")?.textContent ?? "";

  /** @param {{ x: number, y: number }} to */
  const dragBox = ({ x, y }) => new DOMRect(press.x, press.y, x - press.x, y - press.y);

  /** @param {PointerEvent} event */
  function move(event) {
    const now = locate(event);
    const before = pointers.get(event.pointerId);
    if (!before) return labelAt(event) ? map.hover(-Infinity, -Infinity) : map.hover(now.x, now.y);
    press.dragged ||= Math.hypot(now.x - press.x, now.y - press.y) > SLOP;
    if (!press.dragged) return;
    pointers.set(event.pointerId, now);
    if (press.selects) return map.outline(dragBox(now));
    const other = [...pointers.values()].find((pointer) => pointer !== now);
    camera.pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    if (other) {
      const [was, is] = [before, now].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
      camera.magnify(is / was, (now.x + other.x) / 2, (now.y + other.y) / 2);
    }
    map.moved();
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => camera.pan(KEY_PAN, 0),
    ArrowRight: () => camera.pan(-KEY_PAN, 0),
    ArrowUp: () => camera.pan(0, KEY_PAN),
    ArrowDown: () => camera.pan(0, -KEY_PAN),
    "+": () => camera.magnify(ZOOM_STEP),
    "=": () => camera.magnify(ZOOM_STEP),
    "-": () => camera.magnify(1 / ZOOM_STEP),
    0: () => camera.reset(),
  };

  set(surface, {
    onpointerdown(event) {
      if (event.button) return;
      surface.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, locate(event));
      const pinch = pointers.size > 1;
      const selects = !pinch && (event.shiftKey || map.selecting());
      press = { ...locate(event), dragged: pinch, selects, label: labelAt(event) };
      map.outline(undefined);
    },
    onpointermove: move,
    onpointerup(event) {
      if (!pointers.delete(event.pointerId)) return;
      map.outline(undefined);
      if (!press.dragged && press.label) map.choose(press.label);
      else if (!press.dragged) map.pick(press.x, press.y, event.pointerType === "touch");
      else if (press.selects) map.select(dragBox(locate(event)));
    },
    onpointercancel(event) {
      pointers.delete(event.pointerId);
      map.outline(undefined);
    },
    onpointerleave: (event) => event.pointerType === "touch" || map.hover(-Infinity, -Infinity),
    onwheel(event) {
      event.preventDefault();
      const { x, y } = locate(event);
      // A touchpad's pinch comes as small steps with Ctrl, and some wheels count lines.
      camera.magnify(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)), x, y);
      map.moved();
    },
    onkeydown(event) {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      claim(event);
      keys[event.key]();
      map.moved();
    },
  });
}
