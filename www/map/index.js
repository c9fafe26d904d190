// The map of the collection: the entry of the bundle that loads when it is opened.

import { adoptStyles, fill, h, icon, set } from "../common/dom.js";
import { areaOf } from "../explorer/state/state.js";
import { Camera } from "./camera.js";
import { ZOOM_STEP, listen } from "./gestures.js";
import { legend } from "./legend.js";
import styles from "./map.css";
import { painter, pixelOf } from "./painter.js";
import { labelLayer, pointsIn } from "./regions.js";
import { STRINGS } from "./strings.js";
import { tooltip } from "./tooltip.js";

/** @import { Index } from "../common/types.js" */
/** @import { App, MapView } from "../explorer/types.js" */

/** How far from a point, in pixels, a pointer still means it. */
const REACH = { mouse: 12, touch: 24 };
/** A map that has been still for this long is drawn sharp. */
const REST_MS = 300;
/** Up to this many hits, each matters more than the label over it. */
const FEW_HITS = 10;

const ICONS = {
  zoomIn: "M12 6v12M6 12h12",
  zoomOut: "M6 12h12",
  zoomReset: "M5 9V5h4m6 0h4v4m0 6v4h-4m-6 0H5v-4",
  selectArea: "M4 7V4h3m3 0h3m3 0h3v3M4 10v3m0 3v3h3m4-8 10 4-4.3 1.7L15 21z",
  selectVisible: "M5 7h14M5 12h14M5 17h9",
};

/**
 * @param {App} app
 * @param {Index} index
 * @returns {Promise<MapView>}
 */
export async function mapView(app, index) {
  const t = app.translator(STRINGS);
  const facets = index.info.fields.filter(({ facet, values }) => facet && values > 1);
  const categories = facets.filter(({ kind, values }) => kind === "text" && values <= 40);
  // The richest category that the palette can still tell apart says the most about the layout.
  const richest = categories.sort((a, b) => b.values - a.values)[0] ?? facets[0];
  const map = await index.map({ colour: richest?.name });

  const camera = new Camera(map);
  const canvas = h("canvas", { tabindex: 0, role: "img", "aria-label": t("mapHint") });
  const paint = painter(canvas, camera, map);
  const labels = labelLayer(map.labels, camera);
  const key = legend(app, t, map.x.length);
  const paperAt = async (/** @type {number} */ point) =>
    (await index.search("", { within: [point], limit: 1 })).hits.at(0);
  const tip = tooltip(camera, map, async (point) => (await paperAt(point))?.title);
  const outline = h("div", { class: "outline", hidden: true });

  let colours = key.colourBy(richest, map.colour);
  /** @type {Int32Array | undefined} */
  let lit;
  let background = { css: "", pixel: 0 };
  let frame = 0;
  let resting = 0;
  /** The region that the camera was last moved for. */
  let framed = "";
  /** @type {number[] | undefined} the points to move it to, once the stage has a size */
  let toFrame;
  /** @type {{ region: string, points: number[] } | undefined} */
  let resolved;

  function moved() {
    clearTimeout(resting);
    resting = window.setTimeout(() => {
      resting = 0;
      redraw();
    }, REST_MS);
    redraw();
  }

  function redraw() {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      const css = getComputedStyle(stage).backgroundColor;
      if (css !== background.css) background = { css, pixel: pixelOf(css) };
      if (toFrame?.length && camera.width) camera.fit(map, toFrame);
      if (camera.width) toFrame = undefined;
      paint(background.pixel, colours, lit, resting !== 0);
      tip.place();
      const few = lit && lit.length <= FEW_HITS && app.state.q ? [...lit] : [];
      labels.place(
        app.state.region,
        few.map((i) => ({ x: map.x[i], y: map.y[i] })),
      );
    });
  }

  /** A hit wins over a faded point beside it. @param {number} x @param {number} y @param {number} reach */
  function pointAt(x, y, reach) {
    const hit = lit ? camera.nearest(map, x, y, reach, lit) : -1;
    return hit < 0 ? camera.nearest(map, x, y, reach, map.x.keys()) : hit;
  }

  /** @param {string} region */
  function choose(region) {
    set(selectArea, { "aria-pressed": false });
    // Choosing a region again brings it back into view.
    if (region === app.state.region) toFrame = resolved?.points;
    app.go({ region, similar: "" });
  }

  /** An area that the reader has marked out is in view already. @param {DOMRect} box */
  function select(box) {
    choose((framed = camera.area(box).join()));
  }

  /** @param {keyof typeof ICONS} name @param {() => void} act */
  function control(name, act) {
    const onclick = () => {
      act();
      redraw();
    };
    return h("button", { type: "button", onclick }, icon(ICONS[name]), h("span", {}, t(name)));
  }

  const selecting = () => selectArea.getAttribute("aria-pressed") === "true";
  const selectArea = control("selectArea", () => set(selectArea, { "aria-pressed": !selecting() }));
  set(selectArea, { "aria-pressed": false });
  const controls = h(
    "div",
    "map-controls",
    control("zoomIn", () => camera.magnify(ZOOM_STEP)),
    control("zoomOut", () => camera.magnify(1 / ZOOM_STEP)),
    control("zoomReset", () => camera.reset()),
    selectArea,
    control("selectVisible", () => select(new DOMRect(0, 0, camera.width, camera.height))),
  );
  const stage = h("div", { class: "stage", part: "map" }, canvas, labels.element, outline, ...tip.elements);

  listen(stage, camera, {
    moved,
    choose,
    selecting,
    hover: (x, y) => tip.show(pointAt(x, y, REACH.mouse)),
    pick(x, y, touch) {
      const point = pointAt(x, y, touch ? REACH.touch : REACH.mouse);
      tip.show(point);
      if (point < 0) return;
      app.attempt(async () => {
        const { state } = app;
        const paper = await paperAt(point);
        // The reader may have asked for something else meanwhile.
        if (paper && state === app.state) app.showPaper(paper);
      });
    },
    outline(box) {
      outline.hidden = !box;
      if (!box) return;
      const inset = [box.top, camera.width - box.right, camera.height - box.bottom, box.left];
      outline.style.inset = inset.map((distance) => distance + "px").join(" ");
    },
    select,
  });

  // The regions by name, for those who cannot see or point at the map.
  const named = map.labels.filter(({ level }) => !level).sort((a, b) => a.text.localeCompare(b.text));
  const regions = h("select", { "aria-label": t("region") });
  /** Holds a region that is not in the menu: a finer label, or an area. */
  const another = h("option", { hidden: true, disabled: true });
  fill(regions, h("option", { value: "" }, t("wholeMap")), ...named.map(({ text }) => h("option", {}, text)));
  regions.onchange = () => choose(regions.value);

  const colourBy = h("select");
  fill(
    colourBy,
    ...facets.map(({ name }) => h("option", { value: name, selected: name === richest.name }, t.field(name))),
  );
  colourBy.onchange = () =>
    app.attempt(async () => {
      const facet = facets[colourBy.selectedIndex];
      const { colour } = await index.map({ colour: facet.name });
      if (facet.name !== colourBy.value) return;
      colours = key.colourBy(facet, colour);
      redraw();
    });

  const resizing = new ResizeObserver(() => {
    Object.assign(camera, { width: stage.clientWidth, height: stage.clientHeight });
    labels.measure();
    redraw();
  });
  resizing.observe(stage);
  app.signal.addEventListener("abort", () => resizing.disconnect());
  // The stage's colour has a transition only so that any change of theme is heard here.
  stage.ontransitionend = redraw;

  adoptStyles(app.root, styles);
  const choices = h(
    "div",
    "tools",
    named.length > 0 && regions,
    facets.length > 1 && h("label", "check", t("colourBy"), colourBy),
  );
  fill(app.page.mapSlot, h("div", "map", choices, stage, controls, key.element));

  return {
    async pointsIn(region) {
      if (resolved?.region !== region) resolved = { region, points: await pointsIn(index, map, region) };
      return resolved.points;
    },

    async show(options, signal) {
      if (signal.aborted) return;
      const { q, similar, region } = app.state;
      key.reflect();
      tip.show(-1);
      another.remove();
      regions.value = region;
      if (regions.selectedIndex < 0) {
        another.text = areaOf(region) ? app.t("selection") : region;
        regions.append(another);
        another.selected = true;
      }
      if (region !== framed && !region) camera.reset();
      if (region !== framed) toFrame = options.within;
      framed = region;
      const narrowed = !similar && (q.trim() || options.within || Object.keys(options.filters).length);
      const answer = narrowed ? await index.search(q, { ...options, limit: 0, points: true, signal }) : undefined;
      if (signal.aborted) return;
      lit = answer && Int32Array.from(answer.points ?? []);
      redraw();
    },
  };
}
