// Starring all that is on show, as one decision.

import { onShow } from "../explorer/results/on-show.js";
import { buildOf, printed } from "./print.js";
import { keepSafe } from "./safekeeping.js";
import { dress } from "./ui.js";

/** More than this is a slip, such as on the start view, and would cost a download for each. */
const MOST = 500;

/** @param {import("../explorer/types.js").App} app */
export async function starAll(app) {
  const t = dress(app);
  const { list } = app;
  const { view } = app.nav.state;
  const index = await app.connect();
  const build = buildOf(index);
  const { source, length, keep } = await onShow(app, index);
  if (length > MOST) return app.page.toast(t("tooMany", { n: MOST }));
  const hits = (await source(0, length)).hits.filter((hit) => keep(hit) && !hit.missing);
  const papers = await index.get([...new Set(hits.map(({ id }) => id))]);
  // The site was rebuilt meanwhile, and the ids may be other papers'.
  if (buildOf(index) !== build) return app.renderer.refresh();
  const changes = papers.flatMap((paper) => {
    const entry = paper && (list.find(paper) ?? printed(paper, build));
    // A dismissal is a decision too, and stands unless the dismissed papers are what is on show.
    return entry && (!entry.mark || (entry.mark === "dismiss" && view === "dismissed")) ? { ...entry } : [];
  });
  list.edit((replica) => changes.toReversed().forEach((entry) => replica.set(entry, { mark: "star" })));
  keepSafe(app, true);
  app.triage.decided(t("starredAll", { n: changes.length }), () => {
    list.edit((replica) => changes.forEach((entry) => replica.set(entry, { mark: entry.mark })));
    app.page.toast(t("unstarredAll"));
    if (app.nav.state.aside) app.renderer.refresh();
  });
}
