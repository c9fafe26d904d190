// One Chromium for each test file, and a new visitor for each test.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** The first of these programs that is on the PATH. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));
}

let launched;
after(async () => (await launched)?.close());

function browser() {
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
  if (!executablePath) throw new Error("Chromium is not on the PATH. Install it, or set $CHROMIUM to its path.");
  return (launched ??= chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] }));
}

/**
 * A blank page with empty storage and cache, closed when test `t` ends. `options` are those of Playwright's
 * `newContext`. `page.errors` collects the messages of uncaught exceptions.
 */
export async function newPage(t, options = {}) {
  const context = await (await browser()).newContext(options);
  t.after(() => context.close());
  context.setDefaultTimeout(30_000);
  const page = Object.assign(await context.newPage(), { errors: [] });
  page.on("pageerror", (error) => page.errors.push(error.message));
  return page;
}
