// Using the builder page, as `scripts/package` leaves it, in Chromium.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { ROOT, host, newPage, papersift, scratch } from "../browser/support/index.js";
import { packaged } from "./support.js";

export const CMT = join(ROOT, "tests/input/files/priv-cmt.csv");
export const [ZIP, HTML, TOML] = ["Download the site (zip)", "Download one HTML file", "Download papersift.toml"];

export function saved(name, content, folder = scratch()) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const TALKS = saved(
  "talks.csv",
  `Title,Short title,Abstract,Room,Email
Counting herons from kites,Herons,A camera on a kite counts wading birds.,Fenhall,ann@example.org
Forecasting fog in valleys,Fog,We predict morning fog from three thermometers.,Larchroom,bo@example.org`,
);

/** Opens the page under a path of its host. The test fails if it asks for anything else, or complains. */
export async function visit(t, browser) {
  const server = await host({ folders: { "/tools/my%20builder/": packaged("builder") } });
  const page = await newPage(t, browser);
  const requests = [];
  page.context().on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  await page.goto(`${server.url}tools/my builder/`);
  t.after(() => assert.deepEqual([...requests.slice(1), ...page.errors], []));
  return page;
}

export async function visitFromDisk(t) {
  const page = await newPage(t);
  await page.goto(pathToFileURL(join(packaged("builder"), "index.html")).href);
  return page;
}

/** As the system does it, so that folders can be dropped too. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 90,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tickOf = (page, column) => page.getByRole("checkbox", { name: `Publish ${column}`, exact: true });
export const roleOf = (page, column) => page.getByRole("combobox", { name: `Role of ${column}`, exact: true });
export const shown = (page, text, options) => page.getByText(text).first().waitFor(options);
export const nameField = (page) => page.getByLabel("Name of the collection");

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const file = join(scratch(), download.suggestedFilename());
  await download.saveAs(file);
  return file;
}
export const download = (page, name) => downloaded(page, () => button(page, name).click());

export function unzipped(zip) {
  const folder = scratch();
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(zip)))) saved(name, bytes, folder);
  return folder;
}

export const filesOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name))]),
  );
export const papersOf = (site) => JSON.parse(papersift("search", site, "", "--json")).hits;
export const published = async (page) => JSON.stringify(papersOf(await download(page, HTML)));
export const settingsOf = async (page) => readFileSync(await download(page, TOML), "utf8");
export const question = (page, name) => page.getByRole("dialog", { name });
