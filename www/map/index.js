// The map of the collection: the entry of the bundle that loads when it is opened.

import { adoptStyles, fill, h } from "../common/dom.js";
import { mapButtons, regionMenu } from "./controls.js";
import { listen } from "./gestures.js";
import { legend } from "./legend.js";
import styles from "./map.css";
import { pointsIn } from "./regions.js";
import { mapScene } from "./scene.js";
import { STRINGS } from "./strings.js";

/** @import { Index } from "../common/types.js" */
/** @import { App, MapView } from "../explorer/types.js" */

/** How far from a point, in pixels, a pointer still means it. */
const REACH = { mouse: 12, touch: 24 };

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

  const paperAt = async (/** @type {number} */ point) =>
    (await index.search("", { within: [point], limit: 1 })).hits.at(0);
  const scene = mapScene(app, map, t("mapHint"), async (point) => (await paperAt(point))?.title);
  const { camera, tip } = scene;
  const buttons = mapButtons(t, scene, select);
  const regions = regionMenu(t, map.labels, choose);
  const key = legend(app, t, map.x.length);
  scene.colours = key.colourBy(richest, map.colour);
  /** The region that the camera was last moved for. */
  let framed = "";
  /** @type {{ region: string, points: number[] } | undefined} */
  let resolved;

  /** @param {string} region */
  function choose(region) {
    buttons.setSelecting(false);
    // Choosing a region again brings it back into view.
    if (region === app.nav.state.region) scene.toFrame = resolved?.points;
    app.nav.go({ region, similar: "" });
  }

  /** An area that the reader has marked out is in view already. @param {DOMRect} box */
  function select(box) {
    choose((framed = camera.area(box).join()));
  }

  listen(scene.stage, camera, {
    ...scene,
    choose,
    select,
    selecting: buttons.selecting,
    hover: (x, y) => tip.show(scene.pointAt(x, y, REACH.mouse)),
    pick(x, y, touch) {
      const point = scene.pointAt(x, y, touch ? REACH.touch : REACH.mouse);
      tip.show(point);
      if (point < 0) return;
      app.attempt(async () => {
        const { state } = app.nav;
        const paper = await paperAt(point);
        // The reader may have asked for something else meanwhile.
        if (paper && state === app.nav.state) app.opener.showPaper(paper);
      });
    },
  });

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
      scene.colours = key.colourBy(facet, colour);
      scene.redraw();
    });

  adoptStyles(app.root, styles);
  const choices = h("div", "tools", regions.element, facets.length > 1 && h("label", "check", t("colourBy"), colourBy));
  fill(app.page.mapSlot, h("div", "map", choices, scene.stage, buttons.element, key.element));

  return {
    async pointsIn(region) {
      if (resolved?.region !== region) resolved = { region, points: await pointsIn(index, map, region) };
      return resolved.points;
    },

    async show(options, signal) {
      if (signal.aborted) return;
      const { q, similar, region } = app.nav.state;
      key.reflect();
      tip.show(-1);
      regions.show(region, app.t("selection"));
      if (region !== framed && !region) camera.reset();
      if (region !== framed) scene.toFrame = options.within;
      framed = region;
      const narrowed = !similar && (q.trim() || options.within || Object.keys(options.filters).length);
      const answer = narrowed ? await index.search(q, { ...options, limit: 0, points: true, signal }) : undefined;
      if (signal.aborted) return;
      scene.lit = answer && Int32Array.from(answer.points ?? []);
      scene.redraw();
    },
  };
}
