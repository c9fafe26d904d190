// The builder, which scripts/package-npm puts into the package.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";

/** @returns {ReturnType<typeof import("../build/builder.js").loadBuilder>} */
export async function load() {
  const [script, wasm] = ["js", "wasm"].map((ending) => new URL(`../pkg/builder.${ending}`, import.meta.url));
  if (!existsSync(wasm)) {
    const message =
      "this copy of papersift was packed from the repository, which does not hold the builder. Install the " +
      "package that `scripts/package DIR` makes there, or use the native command";
    throw Object.assign(new Error(message), { code: "usage" });
  }
  const { loadBuilder } = await import(script.href);
  return loadBuilder(await readFile(wasm));
}
