// Saving the site and its settings.

import { download } from "../common/download.js";
import { mayPublish } from "./consent.js";
import { showNextSteps } from "./embedding.js";
import { part } from "./parts.js";
import { revealFailure, showStatus } from "./status.js";
import { t } from "./words.js";

/** @typedef {{ name: string | null, site: import("./types.js").Site, risks: import("./types.js").Risk[] }} Built */

const NO_SETTINGS = "# Every setting has its default.\n";

/** @param {Built} built @param {string} extension */
function fileName({ name }, extension) {
  const words = name?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["search"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/**
 * @param {() => Promise<Built | undefined>} latest the build of the last change
 * @param {() => string} toml
 * @param {() => void} onSaved
 */
export function offerDownloads(latest, toml, onSaved) {
  /** @param {"zip" | "html"} kind @returns {Promise<void>} */
  async function saveSite(kind) {
    const awaited = latest();
    const built = await awaited;
    const mayGo = built && (await mayPublish(built.risks));
    if (awaited !== latest()) return saveSite(kind);
    if (!built) revealFailure();
    if (!mayGo) return;
    const [file, blob] = [fileName(built, kind), built.site[kind]];
    download(file, blob);
    showStatus(t("Downloaded {file} ({size} kB).", { file, size: Math.ceil(blob.size / 1000) }));
    if (kind === "zip") showNextSteps();
    onSaved();
  }

  for (const kind of /** @type {const} */ (["zip", "html"])) {
    /** A second click during a long build asks for no second copy. @type {Promise<void> | undefined} */
    let saving;
    part(kind).onclick = () => (saving ??= saveSite(kind).finally(() => (saving = undefined)));
  }
  part("settings").onclick = () =>
    download("papersift.toml", new Blob([toml() || NO_SETTINGS], { type: "application/toml" }));
}
