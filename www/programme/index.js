// The programme of a conference: the entry of the bundle that the explorer loads on sites whose papers have slots.

import { adoptStyles } from "../common/dom.js";
import { buildOf } from "../lists/print.js";
import { isSchedule } from "../explorer/state/state.js";
import { liveManifest } from "../offline/site.js";
import { choices, keepingPlace } from "./choices.js";
import { Diary } from "./diary.js";
import { slotLines } from "./lines.js";
import styles from "./programme.css";
import { schedule } from "./schedule.js";
import { STRINGS } from "./strings.js";
import { receive } from "./transfer.js";
import { wording } from "./wording.js";

/** @import { Index, Info } from "../common/types.js" */

/** @param {Index} index */
async function isLive({ build }) {
  return build.startsWith("file:") || build.endsWith(`/${(await liveManifest(new URL("..", build)))?.build}/`);
}

/** @param {import("../explorer/types.js").App} app */
export function programme(app) {
  const { list } = app;
  const t = app.translator(STRINGS);
  const diary = new Diary(list.key);
  const words = wording(app, t);
  const mine = schedule(app, t, diary, words);
  const when = choices(app, t, words);
  const slots = slotLines(t, words, mine.clashesOf);
  /** @type {Info | undefined} */
  let known;

  adoptStyles(app.root, styles);
  app.frame.classList.add("programme");
  if (app.triaging) {
    const offerStars = () => app.attempt(() => receive(app, t));
    offerStars();
    addEventListener("hashchange", offerStars, { signal: app.signal });
  }

  /** Brings the diary up to date while there is a network, and says if that has brought news. */
  async function catchUp() {
    const index = await app.connect();
    const build = buildOf(index);
    // A copy for offline use, or a tab left open, must not move a paper back to where it was. But the owner may.
    const isBack = diary.isOutdated(build);
    if (isBack && !(await isLive(index))) return;
    diary.meet(build, list.shelf("list"));
    await list.check(index);
    const show = () => app.nav.go({ view: "schedule", similar: "" });
    if (isSchedule(app.nav.state)) return isBack && app.renderer.refresh();
    if (mine.hasNews()) app.page.toast(t("changed"), { label: t("showChanges"), act: show });
  }

  return {
    slots,
    label: when.label,
    filters: when.filters,
    source: mine.source,

    /** @param {Info} info */
    describe(info) {
      if (known === info) return;
      known = info;
      words.fitTo(info.programme?.days ?? []);
      // A failure is made good by the next visit.
      if (app.triaging) catchUp().catch(() => {});
    },

    notices() {
      keepingPlace(app);
      return isSchedule(app.nav.state) ? mine.notices() : known ? when.notices(known) : [];
    },

    /** The reading list has changed. */
    reflect() {
      diary.follow(list.shelf("list"));
      // A clash ends with either star.
      for (const { paper, element } of app.results.rows) {
        if (Object.hasOwn(paper, "item")) element.querySelector(".slots")?.replaceWith(slots(paper) || "");
      }
    },
  };
}
