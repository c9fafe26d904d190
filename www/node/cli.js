#!/usr/bin/env node
// `npx papersift`.
import { nodeHost } from "./host.js";
import { load } from "./load.js";

try {
  process.exitCode = await (await load()).run(process.argv.slice(2), nodeHost());
} catch (error) {
  console.error(`error: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
