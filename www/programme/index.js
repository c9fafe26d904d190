// The programme of a conference: the entry of the bundle that the explorer loads on sites whose papers have slots.

import { adoptStyles } from "../common/dom.js";
import { choices } from "./choices.js";
import { slotLines } from "./lines.js";
import styles from "./programme.css";
import { schedule } from "./schedule.js";
import { STRINGS } from "./strings.js";
import { receive } from "./transfer.js";
import { upkeep } from "./upkeep.js";
import { wording } from "./wording.js";

/** @import { Info } from "../common/types.js" */

/** @param {import("../explorer/types.js").App} app */
export function programme(app) {
  const t = app.translator(STRINGS);
  const words = wording(app, t);
  const stars = upkeep(app);
  const plan = schedule(app, t, stars, words);
  const when = choices(app, t, words);
  const slots = slotLines(t, words, plan.clashesOf);
  const isInSchedule = () => app.nav.state.view === "schedule" && !app.nav.state.similar;
  /** @type {Info | undefined} */
  let known;

  adoptStyles(app.root, styles);
  app.frame.classList.add("programme");
  if (app.triaging) {
    const offerStars = () => app.attempt(() => receive(app, t));
    offerStars();
    addEventListener("hashchange", offerStars, { signal: app.signal });
  }

  /** Brings the diary up to date while there is a network. A failure is made good by the next visit. */
  async function catchUp() {
    await stars.update(await app.connect());
    const hasNews = stars.starred().plans.some((plan) => plan?.bookings.some(({ news }) => news));
    const show = () => app.nav.go({ view: "schedule", similar: "" });
    if (hasNews && !isInSchedule()) app.page.toast(t("changed"), { label: t("showChanges"), act: show });
  }

  return {
    slots,
    label: when.label,
    filters: when.filters,
    source: plan.source,

    /** @param {Info} info */
    describe(info) {
      if (known === info) return;
      known = info;
      words.fitTo(info.programme?.days ?? []);
      catchUp().catch(() => {});
    },

    notices() {
      // The chips are drawn anew, and the one that was pressed keeps the focus and stays in view.
      const { choice } = /** @type {HTMLElement | null} */ (app.root.activeElement)?.dataset ?? {};
      const scrolled = app.page.notices.querySelector(".days")?.scrollLeft ?? 0;
      queueMicrotask(() => {
        app.page.notices.querySelector(".days")?.scrollTo(scrolled, 0);
        const chips = /** @type {NodeListOf<HTMLElement>} */ (app.page.notices.querySelectorAll("[data-choice]"));
        for (const chip of chips) if (chip.dataset.choice === choice) chip.focus({ preventScroll: true });
      });
      return isInSchedule() ? plan.notices() : known ? when.notices(known) : [];
    },

    /** The reading list has changed. */
    reflect() {
      const { rows, pinned } = app.results;
      const papers = [...rows, ...(pinned ? [pinned] : [])].map(({ paper }) => paper);
      const edition = known?.programme?.edition;
      const isRecord = (/** @type {typeof papers[number]} */ paper) =>
        paper.id && !paper.missing && !paper.stored && !("item" in paper);
      if (edition) stars.noteFrom(papers.filter(isRecord), edition);
      // Stars that came from a file or a link have no row.
      if (edition && stars.starred().plans.includes(undefined))
        app
          .connect()
          .then(stars.update)
          .catch(() => {});
      // A clash ends with either star.
      for (const { paper, element } of rows) {
        if ("item" in paper) element.querySelector(".slots")?.replaceWith(slots(paper) || "");
      }
    },
  };
}
