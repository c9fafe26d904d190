// The builder page: every change to the list or the settings starts a build, and ends the one before.

import { ownersChoices } from "./choices.js";
import { columnList, roleChoosers } from "./column-list.js";
import { columnsOf } from "./columns.js";
import { askToPublish, columnRisk, forgetConsent, namesOf, risksOf } from "./consent.js";
import { ask } from "./dialog.js";
import { offerDownloads } from "./downloads.js";
import { fileList } from "./file-list.js";
import { run } from "./jobs.js";
import { marker } from "./marker.js";
import { field, part } from "./parts.js";
import { clearPreviewStorage } from "./preview-storage.js";
import { showPreview } from "./preview.js";
import { mayReplace } from "./replacing.js";
import { showDoubts, showExample, showReport } from "./report.js";
import { rowList } from "./row-list.js";
import { tick, untick } from "./settings.js";
import { isFrom, textListsOf } from "./sources.js";
import { hideFailure, showFailure, showState, showStatus } from "./status.js";
import { counted } from "./words.js";

/** @import { Built } from "./downloads.js" */
/** @import { Order, Reading, Source } from "./types.js" */

const [name, map] = ["name", "map"].map(field);

let building = new AbortController();
/** @type {Promise<Built | undefined>} nothing if it failed, or gave way to another */
let latest = Promise.resolve(undefined);
/** @type {{ file: string, name: string }[]} the columns of the files as they were last read */
let known = [];
let isSaved = true;

const choices = ownersChoices(rebuild);
const files = fileList({
  onChange: rebuild,
  onRemove: forgetChoicesFor,
  onReplace: (source) => forgetConsent((file) => isFrom(file, source)),
  async onSettings(toml, sources, isFirst) {
    const replacesNothing = (isFirst && !choices.areMade()) || toml.trim() === choices.text().trim();
    if (replacesNothing || (await mayReplace(sources, choices.text(), toml))) choices.replace(toml);
  },
});
const showColumns = columnList(part("columns"), {
  role: choices.chooseRole,
  async tick(column, isOn) {
    const guarded = column.privateIn.filter((file) => column.missingIn.includes(file));
    if (isOn && guarded.length && !(await askToPublish([columnRisk(column, guarded)]))) return false;
    choices.edit((settings) => (isOn ? tick : untick)(settings, column));
    return true;
  },
});
const showRows = rowList(choices);
const showTextLists = marker(choices);

/** @param {Source} source */
function forgetChoicesFor(source) {
  const kept = known.filter(({ file }) => files.all().some((other) => isFrom(file, other)));
  const gone = known.map(({ name }) => name).filter((name) => !kept.some((column) => column.name === name));
  known = kept;
  choices.forget(gone, !textListsOf(files.all()).length);
  forgetConsent((file) => isFrom(file, source));
}

/** @param {Reading} reading */
function showReading(reading) {
  const columns = columnsOf(reading);
  const risks = risksOf(reading, columns);
  known = reading.columns;
  hideFailure();
  part("understood").hidden = false;
  showReport(part("report"), reading.sections);
  showDoubts(reading.sections);
  showColumns(columns);
  showRows(reading, columns);
  showExample(part("example"), reading.report);
  name.placeholder = name.value ? "" : (reading.name ?? "Paper search");
  part("exposed").hidden = !risks.length;
  part("exposed").textContent = `Your settings publish what looks private: ${namesOf(risks)}.`;
  return risks;
}

/** @param {Order} order @param {AbortSignal} signal @returns {Promise<Built | undefined>} */
async function build(order, signal) {
  /** @type {{ reading: Reading, risks: Built["risks"] } | undefined} */
  let read;
  try {
    showStatus("Reading the list…", true);
    const site = await run("build", order, signal, (reading) => {
      read = { reading, risks: showReading(reading) };
      showStatus(`Indexing ${counted(reading.report.papers, "paper")}…`, true);
    });
    if (!read) return undefined;
    const { papers, warnings } = read.reading.report;
    showPreview(part("stage"), site.preview);
    showState("built");
    showStatus(
      `Built ${counted(papers, "paper")}${warnings.length ? `, with ${counted(warnings.length, "warning")}` : ""}.`,
    );
    return { site, name: read.reading.name, risks: read.risks };
  } catch (error) {
    if (signal.aborted) return undefined;
    const { columns = [] } = /** @type {{ columns?: string[] }} */ (error);
    showState("failed");
    // The reading on show is this build's own.
    if (read) part("understood-note").textContent = "";
    showStatus("Nothing was built.");
    const remedy = columns.length ? roleChoosers(columns, choices.chooseRole) : [];
    showFailure("The site could not be built. Your choices are kept.", error, remedy);
    return undefined;
  }
}

/** @param {number} [delay] in milliseconds, for more keys to come */
function rebuild(delay = 0) {
  building.abort();
  const { signal } = (building = new AbortController());
  const order = { files: files.all(), toml: choices.text(), map: map.checked };
  isSaved = !choices.areMade() && !files.isTyped();
  part("restart").hidden = isSaved && !order.files.length;
  part("command").textContent = `papersift build FILE… --out search --max-files 1000${map.checked ? " --map" : ""}`;
  latest = new Promise((waited) => setTimeout(waited, delay)).then(() => {
    if (signal.aborted) return undefined;
    showState(order.files.length ? "building" : "empty");
    showTextLists(textListsOf(order.files));
    if (order.files.length) return build(order, signal);
    hideFailure();
    showStatus(choices.areMade() ? "Your settings are kept. Add a list." : "");
    return undefined;
  });
}

part("restart").onclick = async () => {
  const loss = "This clears the list and all your choices from the page. Your own files stay as they are.";
  if ((choices.areMade() || files.isTyped()) && !(await ask("Start again?", [loss], "Clear everything"))) return;
  files.clear();
  choices.replace();
  forgetConsent(() => true);
  clearPreviewStorage();
  map.checked = false;
  part("choose").focus();
  rebuild();
};
map.onchange = () => rebuild();
offerDownloads(
  () => latest,
  choices.text,
  () => (isSaved = true),
);
addEventListener("beforeunload", (event) => isSaved || event.preventDefault());

// A slow page can be typed in before its script has come.
rebuild();
