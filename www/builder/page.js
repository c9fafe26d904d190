// The builder page: every change to the list or the settings starts a build, and ends the one before.

import sample from "../../src/input/sample.jsonl";
import { button, fill, h, icon, set } from "../common/dom.js";
import { download } from "../common/download.js";
import { CROSS } from "../explorer/icons.js";
import { columnList, roleChoosers } from "./column-list.js";
import { columnsOf } from "./columns.js";
import { askToPublish, mayPublish, namesOf } from "./consent.js";
import { buildSite } from "./jobs.js";
import { field, part } from "./parts.js";
import { showPreview } from "./preview.js";
import { counted, showExample, showReport } from "./report.js";
import { formatSettings, parseSettings, tick, untick, withRole } from "./settings.js";
import { readSources, splitOffSettings } from "./sources.js";

/** @import { Column, Order, Reading, Settings, Site, Source } from "./types.js" */

/** @typedef {{ reading: Reading, columns: Column[], site: Site }} Built */

/** Longer than the gap between a typist's keys. */
const TYPING_MS = 350;
const STALE = "before your last change";
const NO_SETTINGS = "# Every setting has its default.\n";
const SAMPLE = { name: "sample of fictional papers.jsonl", text: sample };

const [pasted, toml, name, map, picker] = ["pasted", "toml", "name", "map", "picker"].map(field);

/** @type {Source[]} */
let sources = [];
let building = new AbortController();
/** @type {Promise<Built | undefined>} nothing if it failed, or gave way to another */
let latest = Promise.resolve(undefined);
let isSaved = true;

/** @param {string} text @param {boolean} [isBusy] */
function showStatus(text, isBusy = false) {
  part("status").textContent = text;
  part("progress").hidden = !isBusy;
}

/** @param {string} heading @param {unknown} error */
function showFailure(heading, error) {
  const { message, columns } = /** @type {Error & { columns?: string[] }} */ (error);
  part("failure").hidden = false;
  part("failure-heading").textContent = heading;
  part("failure-message").textContent = message;
  fill(part("remedy"), ...(columns?.length ? roleChoosers(columns, chooseRole) : []));
  // Not while the owner types, which it would interrupt.
  if (!document.activeElement?.matches("textarea, [type=text]")) part("failure").scrollIntoView({ block: "nearest" });
}

/** @param {"empty" | "building" | "built" | "failed"} state */
function showState(state) {
  part("frame").dataset.state = state;
  for (const id of ["options", "downloads", "preview", "jumps"]) part(id).hidden = state === "empty";
  for (const id of ["zip", "html"]) set(part(id), { "aria-disabled": state === "failed" });
  const isOld = state !== "built" && !!part("stage").querySelector("paper-explorer");
  part("preview-note").textContent = isOld ? STALE : "";
  part("understood-note").textContent = state === "failed" ? STALE : "";
  if (state === "empty") {
    part("understood").hidden = true;
    fill(part("stage"));
  }
}

function hideFailure() {
  if (part("failure").matches(":focus-within")) name.focus({ preventScroll: true });
  part("failure").hidden = true;
}

/** @param {Reading} reading @param {Column[]} columns */
function showReading({ report, sections, name: title }, columns) {
  hideFailure();
  part("understood").hidden = false;
  showReport(part("report"), sections);
  showColumns(columns);
  showExample(part("example"), report);
  name.placeholder = name.value ? "" : (title ?? "Paper search");
  const exposed = columns.filter(({ exposedIn }) => exposedIn.length);
  part("exposed").hidden = !exposed.length;
  part("exposed").textContent = `Your settings publish what looks private: ${namesOf(exposed)}.`;
}

/** @param {Order} order @param {AbortSignal} signal @returns {Promise<Built | undefined>} */
async function build(order, signal) {
  /** @type {Pick<Built, "reading" | "columns"> | undefined} */
  let read;
  try {
    showStatus("Reading the list…", true);
    const site = await buildSite(order, signal, (reading) => {
      read = { reading, columns: columnsOf(reading) };
      showReading(read.reading, read.columns);
      showStatus(`Indexing ${counted(read.reading.report.papers, "paper")}…`, true);
    });
    if (!read) return undefined;
    const { papers, warnings } = read.reading.report;
    showPreview(part("stage"), site.preview);
    showState("built");
    showStatus(
      `Built ${counted(papers, "paper")}${warnings.length ? `, with ${counted(warnings.length, "warning")}` : ""}.`,
    );
    return { site, ...read };
  } catch (error) {
    if (signal.aborted) return undefined;
    showState("failed");
    showStatus("Nothing was built.");
    showFailure("The site could not be built. Your choices are kept.", error);
    return undefined;
  }
}

/** @param {number} [delay] in milliseconds, for more keys to come */
function rebuild(delay = 0) {
  building.abort();
  const { signal } = (building = new AbortController());
  const files = pasted.value.trim() ? [...sources, { name: "pasted text", text: pasted.value }] : sources;
  const order = { files, toml: toml.value, map: map.checked };
  isSaved = !toml.value && !pasted.value;
  part("command").textContent = `papersift build FILE… --out search --max-files 1000${map.checked ? " --map" : ""}`;
  latest = new Promise((waited) => setTimeout(waited, delay)).then(() => {
    if (signal.aborted) return undefined;
    showState(files.length ? "building" : "empty");
    if (files.length) return build(order, signal);
    hideFailure();
    showStatus(toml.value ? "Your settings are kept. Add a list." : "");
    return undefined;
  });
}

/** The text of papersift.toml holds all the choices, and the other controls show it. */
function reflectSettings() {
  const settings = parseSettings(toml.value);
  name.disabled = field("columns").disabled = !settings;
  if (settings) name.value = String(settings.name ?? "");
  else set(part("more"), { open: true });
}

/** @param {(settings: Settings) => Settings} change @param {number} [delay] */
function edit(change, delay) {
  const settings = parseSettings(toml.value);
  if (settings) toml.value = formatSettings(change(settings));
  rebuild(delay);
}

/** @type {{ column: Column, before: Settings, after: string } | undefined} */
let lastRole;

/** The arrow keys choose every role on the way to the one that is meant, so each undoes the one before. */
function chooseRole(/** @type {Column} */ column, /** @type {string} */ role) {
  const before = parseSettings(toml.value) ?? {};
  if (lastRole?.column.name !== column.name || lastRole.after !== toml.value) lastRole = { column, before, after: "" };
  const run = lastRole;
  edit(() => withRole(run.before, run.column, role), TYPING_MS);
  run.after = toml.value;
}

const showColumns = columnList(part("columns"), {
  role: chooseRole,
  async tick(column, isOn) {
    if (isOn && column.isHeldBack && !(await askToPublish([column], ({ missingIn }) => missingIn))) return false;
    edit((settings) => (isOn ? tick : untick)(settings, column));
    return true;
  },
});

/** @param {Source[]} next */
function setSources(next) {
  sources = next;
  const entries = sources.map((source) => {
    function remove() {
      part("choose").focus();
      setSources(sources.filter((other) => other !== source));
      rebuild();
    }
    const cross = button(icon(CROSS), remove, { class: "icon", "aria-label": `Remove ${source.name}` });
    return h("li", {}, h("span", {}, source.name + ("files" in source ? "/" : "")), cross);
  });
  fill(part("sources"), ...entries);
}

/** A file takes the place of the sample, and of an earlier one of its name. @param {Promise<Source[]>} reading */
async function add(reading) {
  try {
    const { lists, toml: text } = splitOffSettings(await reading, !!toml.value.trim());
    const kept = sources.filter(
      (old) => !(old === SAMPLE && lists.length) && !lists.some(({ name }) => name === old.name),
    );
    setSources([...kept, ...lists]);
    toml.value = text ?? toml.value;
    reflectSettings();
    rebuild();
  } catch (error) {
    showFailure("Nothing was added.", error);
  }
}

/** @param {Built} built @param {string} extension */
function fileName({ reading }, extension) {
  const words = reading.name?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["search"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/** Waits for the build of the latest change. @param {"zip" | "html"} kind @returns {Promise<void>} */
async function saveSite(kind) {
  const awaited = latest;
  const built = await awaited;
  const mayGo = built && (await mayPublish(built.columns));
  if (awaited !== latest) return saveSite(kind);
  if (!built) part("failure").scrollIntoView({ block: "nearest" });
  if (!mayGo) return;
  const [file, blob] = [fileName(built, kind), built.site[kind]];
  download(file, blob);
  showStatus(`Downloaded ${file} (${Math.ceil(blob.size / 1000).toLocaleString("en")} kB).`);
  isSaved = true;
}

for (const kind of /** @type {const} */ (["zip", "html"])) {
  /** A second click during a long build asks for no second copy. @type {Promise<void> | undefined} */
  let saving;
  part(kind).onclick = () => (saving ??= saveSite(kind).finally(() => (saving = undefined)));
}
part("settings").onclick = () =>
  download("papersift.toml", new Blob([toml.value || NO_SETTINGS], { type: "application/toml" }));

part("choose").onclick = () => picker.click();
picker.onchange = (event) => add(readSources(event)).then(() => (picker.value = ""));
part("sample").onclick = () => {
  part("choose").focus();
  add(Promise.resolve([SAMPLE]));
};
pasted.oninput = () => {
  setSources(sources.filter((source) => source !== SAMPLE));
  rebuild(TYPING_MS);
};
name.oninput = () => edit((settings) => ({ ...settings, name: name.value.trim() || undefined }), TYPING_MS);
map.onchange = () => rebuild();
toml.oninput = () => {
  reflectSettings();
  rebuild(2 * TYPING_MS);
};

// The whole page takes files, as a browser would otherwise leave it to show one that is dropped beside the box.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    part("frame").classList.toggle("dragging", type === "dragover");
    if (type === "drop") add(readSources(event));
  });
}

addEventListener("paste", (event) => {
  const { target, clipboardData } = event;
  if (!clipboardData || (target instanceof Element && target.closest("[type=text], textarea, paper-explorer"))) return;
  const text = clipboardData.getData("text/plain");
  if (clipboardData.files.length && !text.includes("\n")) return add(readSources(event));
  pasted.value = [pasted.value.trimEnd(), text].filter(Boolean).join("\n\n");
  // In sight, as it is now a part of the list.
  event.preventDefault();
  pasted.focus();
  pasted.dispatchEvent(new Event("input"));
});

addEventListener("beforeunload", (event) => isSaved || event.preventDefault());

// A slow page can be typed in before its script has come.
rebuild();
