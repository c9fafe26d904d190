// The parts of the page that depend on the site's build, made anew when the site is rebuilt.

import { fill, h } from "../../common/dom.js";
import { load } from "../../common/load.js";
import { exchange } from "../exchange.js";
import { facetPanel } from "../facets.js";
import { lists } from "../lists.js";
import { LIBRARY, readStored } from "../reading-list/storage.js";
import { tend } from "../reading-list/watch.js";

/** @import { Index, Info } from "../../common/types.js" */
/** @import { App, MapView } from "../types.js" */

const mapBundle = () => load(() => import("papersift-map"), "map.js");
const ignore = () => {};

/** @param {App} app */
export function collections(app) {
  const { page } = app;
  /** @type {{ info: Info, facets: ReturnType<typeof facetPanel>, map?: Promise<MapView> } | undefined} */
  let known;
  /** @type {Promise<unknown> | undefined} */
  let offline;

  /** @param {Index} index */
  function describe({ info }) {
    if (known?.info !== info) {
      app.info = info;
      known = { info, facets: facetPanel(app, info) };
      page.describe(info, known.facets);
      page.reflectList();
    }
    if (info.offline) {
      offline ??= load(() => import("papersift-offline"), "offline.js")
        .then(({ offline }) => offline(app, page.offlineSlot))
        .catch(ignore);
    }
    app.programme?.describe(info);
    return known;
  }

  return {
    describe,
    reflect: () => known?.facets.reflect(),

    /** Without its bundle, the papers are listed with no times. */
    loadProgramme: () =>
      load(() => import("papersift-programme"), "programme.js").then(
        ({ programme }) => void (app.programme ??= programme(app)),
        ignore,
      ),

    /** @param {Index} index */
    mapOf(index) {
      const build = describe(index);
      if (!build.map) fill(page.mapSlot, h("p", "empty", app.t("mapLoading")));
      return (build.map ??= mapBundle()
        .then(({ mapView }) => mapView(app, index))
        .catch((error) => {
          build.map = undefined;
          fill(page.mapSlot, h("p", "empty", app.t("error")));
          throw error;
        }));
    },

    /** What can wait until the results are on show. Whatever fails is tried again with the next ones. @param {Index} index */
    catchUp(index) {
      tend(app);
      if (app.triaging && (app.owned?.size || readStored(LIBRARY))) {
        lists()
          .then(({ markOwned }) => markOwned(app, index))
          .catch(ignore);
      }
      // With `preload="all"`, the page goes on working when the network is gone.
      if (Reflect.get(app.host, "preload") !== "all") return;
      for (const bundle of [exchange, app.triaging && lists, index.info.map && mapBundle])
        if (bundle) bundle().catch(ignore);
    },
  };
}
