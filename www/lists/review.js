// Asking the reader which paper an entry means, where the evidence leaves it open.

import { button, h } from "../common/dom.js";
import { entryFor } from "../explorer/reading-list/entry.js";
import { buildOf, printed } from "./print.js";
import { move } from "./relocate.js";
import { dress } from "./ui.js";

/** @import { Entry } from "../common/types.js" */

/** @param {Entry} entry */
const described = ({ title, authors }) => [
  h("span", "title", title),
  !!authors?.length && h("span", "muted", authors.join(", ")),
];

/** Goes through the open questions, one at a time. @param {import("../explorer/types.js").App} app @param {Entry} [first] @returns {Promise<void>} */
export async function review(app, first) {
  const t = dress(app);
  const { list } = app;
  const index = await app.connect();
  await list.check(index);
  const open = list.entries.filter(({ maybe }) => maybe?.length);
  const entry = open.find((entry) => entry === (first && list.find(first))) ?? open[0];
  if (!entry) return;
  const build = buildOf(index);
  const papers = (await index.get(entry.maybe ?? [])).filter((paper) => !!paper);

  /** @param {Entry} to */
  function answer(to) {
    list.edit((replica) => {
      const from = list.find(entry);
      if (from) move(replica, [[from, to]]);
    });
    dialog.close();
    app.page.focusHeading();
    app.renderer.refresh();
    app.attempt(() => review(app));
  }

  const choices = papers.map((paper) => {
    const to = printed(paper, build);
    return h("button", { class: "quiet choice", onclick: () => answer(to) }, ...described(to));
  });
  const refused = [...(entry.refused ?? []), ...papers.map(({ title }) => title)];
  const dialog = app.page.dialog(
    t("which"),
    h("p", {}, t("whichHint")),
    h("div", "banner", ...described(entry), entry.note && h("p", "remark", entry.note)),
    h("p", {}, t("whichNow")),
    ...choices,
    button(t("noneOfThese"), () => answer({ ...entryFor(entry), maybe: [], refused }), { class: "quiet" }),
  );
}
