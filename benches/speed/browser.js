// Chromium, as a first-time visitor.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { keyHash } from "./host.js";

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: [
    `--ignore-certificate-errors-spki-list=${keyHash}`,
    "--disable-quic",
    "--enable-blink-features=ForceEagerMeasureMemory",
  ],
});

/** Runs `use(page)` on a blank page of `site` with an empty cache, over `link`. */
export async function visit(site, link, use) {
  const page = await browser.newPage();
  try {
    await page.goto(site.url);
    site.reset(link);
    return await use(page);
  } finally {
    await page.close();
  }
}

/** The memory of the page's process, after a collection. The browser's own figure leaves WebAssembly's out. */
export async function residentBytes(page) {
  await page.evaluate(() => performance.measureUserAgentSpecificMemory());
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const anonymousKiB = ({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1]);
  return 1024 * Math.max(...processInfo.filter(({ type }) => type === "renderer").map(anonymousKiB));
}

/**
 * The milliseconds until each text has its answer, and until it has that answer's titles. They are asked in turn, at
 * most one every `gapMs`. The first includes loading.
 */
export const ask = (page, texts, gapMs = 0) =>
  page.evaluate(
    async ([texts, gapMs]) => {
      const times = [];
      for (const text of texts) {
        const start = performance.now();
        globalThis.search ??= (await import("./client.js")).default;
        let early;
        const hits = await globalThis.search(text, (titles) => (early ??= { titles, ms: performance.now() - start }));
        const ms = performance.now() - start;
        const areRight = JSON.stringify(early?.titles) === JSON.stringify(hits.map((hit) => hit.title));
        times.push({ ms, titlesMs: areRight ? early.ms : ms });
        if (ms < gapMs) await new Promise((done) => setTimeout(done, gapMs - ms));
      }
      return times;
    },
    [texts, gapMs],
  );
