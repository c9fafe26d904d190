// Why a build failed, told where it can be put right.

import { roleChoosers } from "./column-list.js";
import { run } from "./jobs.js";
import { showFailure, showSettingsFailure } from "./status.js";
import { t } from "./words.js";

/** @import { BuildError } from "../build/types.js" */
/** @import { Order, Reading } from "./types.js" */

/**
 * The settings are to blame if the files alone do not fail so. Once there are papers, nothing else can be wrong.
 * @param {BuildError} error
 * @param {Order} order
 * @param {Reading | undefined} reading
 * @param {AbortSignal} signal
 */
async function isOfSettings({ code, message }, { files }, reading, signal) {
  if (code !== "input") return false;
  if (reading) return reading.report.papers > 0;
  return run("read", { files, toml: "" }, signal).then(
    () => true,
    (other) => other.message !== message,
  );
}

/**
 * @param {unknown} thrown
 * @param {{ order: Order, reading?: Reading, signal: AbortSignal }} build
 * @param {Parameters<typeof roleChoosers>[1]} chooseRole
 */
export async function explainFailure(thrown, { order, reading, signal }, chooseRole) {
  const error = /** @type {BuildError} */ (thrown);
  const heading = t("The site could not be built. Your choices are kept.");
  if (error.columns?.length) {
    const text = t("No column of {file} was recognised as titles or abstracts. Choose them here.", {
      file: error.file ?? t("your list"),
    });
    return showFailure(heading, text, roleChoosers(error.columns, chooseRole));
  }
  const blamesSettings = await isOfSettings(error, order, reading, signal);
  if (signal.aborted) return;
  if (blamesSettings) showSettingsFailure(error);
  else showFailure(heading, error);
}
