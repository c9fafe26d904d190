// What a visitor downloads must not grow unnoticed.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT } from "./support/index.js";

/** The most bytes that each file of www/pkg may take, gzipped. */
const BUDGETS = {
  "engine.wasm": 74_000,
  "engine-vocabulary.wasm": 78_500,
  "worker.js": 6_000,
  "papersift.js": 3_700,
  "widget.js": 12_500,
  "explorer.js": 26_000,
  "map.js": 8_000,
  "exchange.js": 10_000,
  "programme.js": 14_400,
  "offline.js": 4_400,
  "offline-worker.js": 1_300,
  "widget-whole.js": 90_000,
  "disk.js": 400,
  "single.js": 58_000,
  "tinysearch.js": 4_200,
};

const folder = process.env.PAPERSIFT_PKG ?? join(ROOT, "www/pkg");

for (const name of readdirSync(folder).filter((name) => /\.(js|wasm)$/.test(name))) {
  test(`${name} is within its budget`, (t) => {
    const bytes = gzipSync(readFileSync(join(folder, name))).length;
    t.diagnostic(`${bytes} of ${BUDGETS[name]} bytes`);
    assert.ok(bytes <= BUDGETS[name]);
  });
}
