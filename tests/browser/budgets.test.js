// What a visitor downloads must not grow unnoticed.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT } from "./support/index.js";

/** The most bytes that each file of www/pkg may take, gzipped. */
const BUDGETS = {
  "widget.js": 12_500,
  "papersift.js": 3_600,
  "worker.js": 4_700,
  "engine.wasm": 58_300,
  "extras.wasm": 15_900,
  "fields.wasm": 4_100,
  "suggest.wasm": 3_300,
  "similar.wasm": 16_500,
  "vocabulary.wasm": 6_100,
  "details.js": 3_000,
  "dialog.js": 1_700,
  "template.js": 3_900,
  "explorer.js": 26_000,
  "map.js": 7_700,
  "exchange.js": 8_800,
  "lists.js": 12_500,
  "library.js": 20_100,
  "programme.js": 14_000,
  "offline.js": 4_200,
  "offline-worker.js": 1_300,
  "widget-whole.js": 99_500,
  "disk.js": 300,
  "single.js": 40_300,
  "tinysearch.js": 3_400,
};

const folder = process.env.PAPERSIFT_PKG ?? join(ROOT, "www/pkg");

for (const name of readdirSync(folder).filter((name) => /\.(js|wasm)$/.test(name))) {
  test(`${name} is within its budget`, (t) => {
    const bytes = gzipSync(readFileSync(join(folder, name))).length;
    t.diagnostic(`${bytes} of ${BUDGETS[name]} bytes`);
    assert.ok(bytes <= BUDGETS[name]);
  });
}
