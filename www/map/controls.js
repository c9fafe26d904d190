// The map's buttons and menus, for those who do not drag, pinch or point.

import { fill, h, icon, set } from "../common/dom.js";
import { areaOf } from "../explorer/state/state.js";
import { ZOOM_STEP } from "./gestures.js";

/** @import { Translate } from "../common/types.js" */

const ICONS = {
  zoomIn: "M12 6v12M6 12h12",
  zoomOut: "M6 12h12",
  zoomReset: "M5 9V5h4m6 0h4v4m0 6v4h-4m-6 0H5v-4",
  selectArea: "M4 7V4h3m3 0h3m3 0h3v3M4 10v3m0 3v3h3m4-8 10 4-4.3 1.7L15 21z",
  selectVisible: "M5 7h14M5 12h14M5 17h9",
};

/** @param {Translate} t @param {import("./scene.js").Scene} scene @param {(box: DOMRect) => void} select */
export function mapButtons(t, { camera, redraw }, select) {
  /** @param {keyof typeof ICONS} name @param {() => void} act */
  const control = (name, act) =>
    h("button", { type: "button", onclick: () => (act(), redraw()) }, icon(ICONS[name]), h("span", {}, t(name)));
  const selecting = () => selectArea.getAttribute("aria-pressed") === "true";
  const setSelecting = (/** @type {boolean} */ on) => set(selectArea, { "aria-pressed": on });
  const selectArea = control("selectArea", () => setSelecting(!selecting()));
  setSelecting(false);
  const element = h(
    "div",
    "map-controls",
    control("zoomIn", () => camera.magnify(ZOOM_STEP)),
    control("zoomOut", () => camera.magnify(1 / ZOOM_STEP)),
    control("zoomReset", () => camera.reset()),
    selectArea,
    control("selectVisible", () => select(new DOMRect(0, 0, camera.width, camera.height))),
  );
  return { element, selecting, setSelecting };
}

/** The regions by name. @param {Translate} t @param {import("./regions.js").Label[]} labels @param {(region: string) => void} choose */
export function regionMenu(t, labels, choose) {
  const named = labels.filter(({ level }) => !level).sort((a, b) => a.text.localeCompare(b.text));
  const menu = h("select", { "aria-label": t("region") });
  /** Holds a region that is not in the menu: a finer label, or an area. */
  const another = h("option", { hidden: true, disabled: true });
  fill(menu, h("option", { value: "" }, t("wholeMap")), ...named.map(({ text }) => h("option", {}, text)));
  menu.onchange = () => choose(menu.value);

  return {
    element: named.length > 0 && menu,

    /** @param {string} region @param {string} areaName */
    show(region, areaName) {
      another.remove();
      menu.value = region;
      if (menu.selectedIndex >= 0) return;
      another.text = areaOf(region) ? areaName : region;
      menu.append(another);
      another.selected = true;
    },
  };
}
