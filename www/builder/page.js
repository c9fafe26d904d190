// The builder page: every change to the list or the settings starts a build, and ends the one before.

import "./translating.js";
import { ownersChoices } from "./choices.js";
import { columnList } from "./column-list.js";
import { columnsOf } from "./columns.js";
import { askToPublish, columnRisk, forgetConsent, namesOf, risksOf } from "./consent.js";
import { ask } from "./dialog.js";
import { showDoubts } from "./doubts.js";
import { offerDownloads } from "./downloads.js";
import { readme } from "./embedding.js";
import { explainFailure } from "./failures.js";
import { fileList } from "./file-list.js";
import { run } from "./jobs.js";
import { marker } from "./marker.js";
import { field, part } from "./parts.js";
import { clearPreviewStorage } from "./preview-storage.js";
import { showPreview } from "./preview.js";
import { mayReplace } from "./replacing.js";
import { showExample, showReport } from "./report.js";
import { rowList } from "./row-list.js";
import { tick, untick } from "./settings.js";
import { isFrom, textListsOf } from "./sources.js";
import { hideFailure, openSettings, showState, showStatus } from "./status.js";
import { counted, t } from "./words.js";

/** @import { Built } from "./downloads.js" */
/** @import { Order, Reading, Source } from "./types.js" */

/** Drag-and-drop hosts take 1,000, and the owner's own pages go up with these. The zip's README is one more. */
const MAX_FILES = 799;

const name = field("name");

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
  showReport(part("report"), reading);
  showDoubts(reading);
  showColumns(columns);
  showRows(reading, columns);
  showExample(part("example"), reading.report);
  name.placeholder = name.value ? "" : (reading.name ?? t("Paper search"));
  part("exposed").hidden = !risks.length;
  part("exposed").textContent = t("Your settings publish what looks private: {names}.", { names: namesOf(risks) });
  return risks;
}

/** @param {Order} order @param {AbortSignal} signal @returns {Promise<Built | undefined>} */
async function build(order, signal) {
  /** @type {{ reading: Reading, risks: Built["risks"] } | undefined} */
  let read;
  try {
    showStatus(t("Reading the list…"), true);
    const site = await run("build", order, signal, (reading) => {
      read = { reading, risks: showReading(reading) };
      showStatus(t("Indexing {papers}…", { papers: counted(reading.report.papers, "paper") }), true);
    });
    if (!read) return undefined;
    const { papers, warnings } = read.reading.report;
    showPreview(part("stage"), site.preview);
    showState("built");
    const counts = { papers: counted(papers, "paper"), warnings: counted(warnings.length, "warning") };
    showStatus(warnings.length ? t("Built {papers}, with {warnings}.", counts) : t("Built {papers}.", counts));
    return { site, name: read.reading.name, risks: read.risks };
  } catch (error) {
    if (signal.aborted) return undefined;
    showState("failed");
    // The reading on show is this build's own.
    if (read) part("understood-note").textContent = "";
    showStatus(t("Nothing was built."));
    await explainFailure(error, { order, reading: read?.reading, signal }, choices.chooseRole);
    return undefined;
  }
}

/** @param {number} [delay] in milliseconds, for more keys to come */
function rebuild(delay = 0) {
  building.abort();
  const { signal } = (building = new AbortController());
  const order = { files: files.all(), toml: choices.text(), maxFiles: MAX_FILES, readme: readme() };
  isSaved = !choices.areMade() && !files.isTyped();
  part("restart").hidden = isSaved && !order.files.length;
  // Another language is another page, which would lose the list.
  part("language").hidden = !part("restart").hidden;
  latest = new Promise((waited) => setTimeout(waited, delay)).then(() => {
    if (signal.aborted) return undefined;
    showState(order.files.length ? "building" : "empty");
    showTextLists(textListsOf(order.files));
    if (order.files.length) return build(order, signal);
    hideFailure();
    showStatus(choices.areMade() ? t("Your settings are kept. Add a list.") : "");
    return undefined;
  });
}

part("restart").onclick = async () => {
  const loss = t("This clears the list and all your choices from the page. Your own files stay as they are.");
  if ((choices.areMade() || files.isTyped()) && !(await ask(t("Start again?"), [loss], t("Clear everything")))) return;
  files.clear();
  choices.replace();
  forgetConsent(() => true);
  clearPreviewStorage();
  part("choose").focus();
  rebuild();
};
part("to-settings").onclick = () => (openSettings(), part("toml").focus());
part("command").textContent = `papersift build FILE… --out search --max-files ${MAX_FILES}`;
offerDownloads(
  () => latest,
  choices.text,
  () => (isSaved = true),
);
addEventListener("beforeunload", (event) => isSaved || event.preventDefault());

// A slow page can be typed in before its script has come.
rebuild();
