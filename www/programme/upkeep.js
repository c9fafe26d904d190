// Keeping the diary in step with the reading list and with the site's programme.

import { liveManifest } from "../offline/site.js";
import { Diary } from "./diary.js";

/** @import { Index, Shown } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */

/** @param {App} app */
export function upkeep(app) {
  const { list } = app;
  const diary = new Diary(list.key);
  let pending = Promise.resolve();

  function starred() {
    diary.sync();
    const entries = list.shelf("list").reverse();
    return { entries, plans: diary.plansOf(entries) };
  }

  /**
   * A copy for offline use, or a tab left open, must not move a paper back to where it was. But an owner may.
   * @param {Index} index
   * @param {string} edition
   */
  async function isCurrent({ build }, edition) {
    if (!diary.isOutdated(edition) || build.startsWith("file:")) return true;
    const live = await liveManifest(new URL("..", build)).catch(() => {});
    return build.endsWith(`/${live?.build}/`);
  }

  /** @param {Index} index */
  async function update(index) {
    const { info } = index;
    const edition = info.programme?.edition;
    const { entries, plans } = starred();
    if (!edition || !entries.length) return;
    const current = await isCurrent(index, edition);
    const due = entries.flatMap((entry, i) => {
      const isDue = !plans[i] || (current && plans[i].edition !== edition);
      // The list may change its entry while it finds the paper.
      return isDue ? { entry, uid: plans[i]?.uid } : [];
    });
    if (!due.length) return;
    const papers = await list.resolve(
      index,
      due.map(({ entry }) => entry),
    );
    if (index.info !== info) return update(index);
    diary.sync();
    if (current) diary.meet(edition);
    papers.forEach((paper, i) => {
      const isOwn = (/** @type {typeof diary.plans[number]} */ { uid, id, title }) =>
        due[i].uid ? uid === due[i].uid : id === paper.id && title === paper.title;
      diary.note(paper, edition, diary.plans.find(isOwn));
    });
    const kept = starred().plans;
    diary.plans = diary.plans.filter((plan) => kept.includes(plan));
    diary.save();
  }

  return {
    diary,
    starred,

    /** Asks the index about the stars that it has not been asked about. @param {Index} index */
    update: (index) => (pending = pending.catch(() => {}).then(() => update(index))),

    /**
     * Notes the slots of new stars from their rows, which needs no network.
     * @param {Shown[]} papers
     * @param {string} edition
     */
    noteFrom(papers, edition) {
      const { entries, plans } = starred();
      /** @type {Set<unknown>} */
      const unplanned = new Set(entries.filter((_, i) => !plans[i]));
      for (const paper of papers) if (unplanned.delete(list.find(paper))) diary.note(paper, edition);
      if (!entries.length) return;
      if (!diary.editions.includes(edition)) diary.meet(edition);
      diary.save();
    },
  };
}
