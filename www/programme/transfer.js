// Taking the stars to another device, by QR code.
//
// A shared link holds titles, and a few dozen of those fill a code. This one is "#stars=", then for each paper its
// id, a dot and three hex digits of its title's digest, with commas between. The other device looks the ids up, and
// the digits tell it where an id has passed to another paper.

import { encode } from "uqr";
import { button, fill, h, icon, set } from "../common/dom.js";
import { digest } from "./digest.js";

/** @import { Entry, Translate } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */

const PREFIX = "#stars=";
/** A longer list takes several codes, so that each stays coarse enough to scan from a screen. */
const CODE_CHARACTERS = 900;

/** The middle digits are the best mixed. @param {string} title */
const check = (title) => digest(title).slice(6, 9);

/** @param {string} page its address, without a fragment @param {Entry[]} entries */
export function linksTo(page, entries) {
  /** @type {string[]} */
  const links = [];
  for (const { id, title } of entries) {
    const item = encodeURIComponent(id) + "." + check(title);
    const longer = links.at(-1) + "," + item;
    if (links.length && longer.length <= CODE_CHARACTERS) links[links.length - 1] = longer;
    else links.push(page + PREFIX + item);
  }
  return links;
}

/** @param {string} link @param {string} label */
function qrCode(link, label) {
  const { size, data } = encode(link, { border: 4 });
  const code = icon(data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join(""));
  set(code, { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label, "aria-hidden": null });
  return code;
}

/** @param {App} app @param {Translate} t @param {string} page @param {Entry[]} entries */
export function showCodes(app, t, page, entries) {
  const links = linksTo(page, entries);
  const [picture, status] = [h("div"), h("span", { role: "status" })];
  const link = h("a", { class: "link", target: "_blank" }, t("codeLink"));
  let at = -1;
  function advance() {
    at = (at + 1) % links.length;
    fill(picture, qrCode(links[at], t("code")));
    link.href = links[at];
    status.textContent = t("codeOf", { n: at + 1, total: links.length });
  }
  advance();
  const paging = links.length > 1 && h("div", "chips", button(t("nextCode"), advance, { class: "quiet" }), status);
  app.page.dialog(t("toPhone"), h("p", {}, t("codeHint")), picture, paging, link);
}

/** Offers the stars in the address that the page was opened with, if it has any. @param {App} app @param {Translate} t */
export async function receive(app, t) {
  if (!location.hash.startsWith(PREFIX)) return;
  const items = location.hash.slice(PREFIX.length).split(",");
  // Unlike decodeURIComponent, this takes a link that was cut short.
  const ids = items.map((item) => new URLSearchParams("=" + item.slice(0, -4)).get("") ?? "");
  const found = await (await app.connect()).get(ids);
  const papers = found.flatMap((paper, i) => (paper && items[i].endsWith("." + check(paper.title)) ? paper : []));
  const lost = items.length - papers.length;
  function add() {
    for (const paper of papers) app.list.update(paper, { mark: "star" });
    dialog.close();
    app.nav.go({ view: "schedule", similar: "" }, "replace");
  }
  const accept = papers.length > 0 && button(t("addStars", { n: papers.length }), add, { class: "solid" });
  const dialog = app.page.dialog(
    t("received"),
    lost > 0 && h("p", { role: "alert" }, t("notReceived", { n: lost })),
    accept,
    accept && h("ul", "received", ...papers.map(({ title }) => h("li", {}, title))),
  );
  if (accept) accept.focus();
  history.replaceState(history.state, "", location.pathname + location.search);
}
