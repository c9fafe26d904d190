// Runs the real command: $PAPERSIFT, or else the debug build.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const PAPERSIFT = resolve(process.env.PAPERSIFT ?? join(TARGET, "debug/papersift"));

const scratchRoot = mkdtempSync(join(tmpdir(), "papersift-test-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new empty folder, removed when the tests end. */
export const scratch = () => mkdtempSync(join(scratchRoot, "t"));

/** Runs `papersift ...args` away from any papersift.toml, and returns what it printed. Throws if it fails. */
export const papersift = (...args) =>
  execFileSync(PAPERSIFT, args, { cwd: scratchRoot, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

/**
 * Builds a site and returns its folder. `input` lists paper records or paths of files; `flags` go to `build`;
 * `config` is the text of a papersift.toml.
 */
export function buildSite(input, { flags = [], config, out = join(scratch(), "search") } = {}) {
  const save = (name, text) => {
    const file = join(scratch(), name);
    writeFileSync(file, text);
    return file;
  };
  const files = typeof input[0] === "string" ? input : [save("papers.json", JSON.stringify(input))];
  papersift("build", ...files, "--out", out, ...(config ? ["--config", save("papersift.toml", config)] : []), ...flags);
  return out;
}

/** The path of a file of real data, which is not part of the project: see `needsShared`. */
export const shared = (name) => join(ROOT, "../shared", name);

/** Options for a test that reads real data: without it, the test is skipped and says why. */
export const needsShared = { skip: !existsSync(shared("corpus")) && "the real lists are not in ../shared" };
