// "Save for offline": the entry of the bundle that the explorer loads on sites that were built with --offline.

import { adoptStyles, button, fill, h } from "../common/dom.js";
import { readStored, writeStored } from "../explorer/reading-list/storage.js";
import { cacheName, savedCopy } from "./copies.js";
import styles from "./offline.css";
import { isRegistered } from "./registration.js";
import { remove, save } from "./save.js";
import { liveManifest } from "./site.js";
import { STRINGS } from "./strings.js";

/** @import { Child } from "../common/dom.js" */

/** @param {import("../explorer/types.js").App} app @param {HTMLElement} bar an empty element to draw in */
export async function offline(app, bar) {
  const t = app.translator(STRINGS);
  const site = new URL("..", (await app.connect()).build);
  // Only the site's own origin can start its worker.
  if (site.origin !== location.origin) return;
  const isReadyPage = [site.pathname, site.pathname + "index.html"].includes(location.pathname);
  /** Without a network, the reader is still told of a newer build that was seen earlier. */
  const latestKey = cacheName(site, "latest");
  /** @type {{ build?: string, bytes?: number }} */
  let latest = { build: readStored(latestKey) ?? undefined };
  /** @type {string | undefined} the build of the saved copy */
  let saved;
  /** @type {AbortController | undefined} */
  let saving;
  let trouble = "";
  let drawn = "";

  /** @param {Child[]} content */
  function show(...content) {
    const hadFocus = bar.matches(":focus-within");
    fill(bar, ...content);
    if (hadFocus) bar.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {string} label */
  function saveButton(label) {
    const size = latest.bytes && t("megabytes", { n: Math.max(Math.round(latest.bytes / 1e5) / 10, 0.1) });
    const element = button(t(label), start, { class: "quiet", part: "save-offline" });
    if (size) element.append(" ", h("span", "muted", size));
    return element;
  }

  function draw() {
    const isOutdated = !!(saved && latest.build && latest.build !== saved);
    const state = JSON.stringify([saved, latest, trouble]);
    if (saving || state === drawn) return;
    drawn = state;
    show(
      saved && h("span", { part: "saved-offline" }, t("savedOffline")),
      saved && !isReadyPage && h("a", { class: "link", href: site.href }, t("openSaved")),
      isOutdated && h("b", { part: "outdated-offline", role: "status" }, t("newerBuild")),
      (!saved || isOutdated) && saveButton(saved ? "updateOffline" : "saveOffline"),
      saved && button(t("removeOffline"), () => app.attempt(discard), { class: "link", part: "remove-offline" }),
      trouble && h("p", { role: "alert", part: "error" }, t("offline." + trouble)),
    );
  }

  async function readCopy() {
    try {
      saved = (await isRegistered(site)) ? (await savedCopy(site))?.build : undefined;
    } catch {
      // Where storage is denied there is no copy, and the reader is told why on asking for one.
      saved = undefined;
    }
  }

  async function readHost() {
    const manifest = await liveManifest(site).catch(() => {});
    if (manifest) latest = { build: manifest.build, bytes: manifest.offline?.bytes };
    if (manifest && saved) writeStored(latestKey, manifest.build);
  }

  async function check() {
    await readCopy();
    if (saved) draw();
    await readHost();
    draw();
  }

  async function start() {
    const { signal } = (saving = new AbortController());
    const progress = h("progress", { "aria-label": t("savingOffline") });
    const percent = h("span", { class: "tally", "aria-hidden": true });
    const cancel = button(t("cancelOffline"), () => saving?.abort(), { class: "link" });
    show(h("span", {}, t("savingOffline")), progress, percent, cancel);
    trouble = drawn = "";
    try {
      await save(site, signal, (share) => {
        progress.value = share;
        percent.textContent = Math.floor(share * 100) + "%";
      });
      // Otherwise a browser may clear the copy when it is short of room.
      navigator.storage?.persist?.().catch(() => {});
      app.announce(t("savedOffline"));
      await readCopy();
      writeStored(latestKey, (latest = { ...latest, build: saved }).build ?? "");
    } catch (error) {
      if (!signal.aborted) trouble = isSecureContext ? Object(error).reason : "insecure";
    }
    saving = undefined;
    draw();
  }

  async function discard() {
    await remove(site);
    saved = undefined;
    trouble = "";
    app.announce(t("removedOffline"));
    draw();
  }

  adoptStyles(app.root, styles);
  bar.classList.add("offline");
  addEventListener("online", check, { signal: app.signal });
  document.addEventListener("visibilitychange", () => document.hidden || check(), { signal: app.signal });
  check();
}
