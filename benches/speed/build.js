// Times a build by the native command, by the npm package, and by Pagefind's Node API. README.md has the method.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { buildPapersift, engines } from "./engines.js";

const options = { package: { type: "string" }, runs: { type: "string", default: "5" } };
const { values: flags, positionals: files } = parseArgs({ options, allowPositionals: true });
if (!files.length || !flags.package) {
  console.error("usage: node build.js FILE... --package papersift-VERSION.tgz [--runs N]");
  process.exit(2);
}

const work = mkdtempSync(join(tmpdir(), "papersift-bench-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));
const run = (program, ...args) => execFileSync(program, args, { stdio: "pipe" });
run("npm", "install", "--offline", "--prefix", work, resolve(flags.package));
const installed = join(work, "node_modules/papersift/www/node");

// Reading the papers back from a site lets the list be in any format.
buildPapersift(files, join(work, "source"));
const index = await (await import(pathToFileURL(join(installed, "open.js")))).open(join(work, "source"));
const papers = [];
while (papers.length < index.info.papers) {
  const { hits } = await index.search("", { offset: papers.length, limit: 500 });
  papers.push(...(await index.get(hits.map((hit) => hit.id))));
}
index.close();
const plain = join(work, "plain.json");
writeFileSync(plain, JSON.stringify(papers, ["id", "title", "abstract"]));

const withNpm = (input, out) => run(process.execPath, join(installed, "cli.js"), "build", ...input, "--out", out);
const builders = {
  "native, whole records": (out) => buildPapersift(files, out),
  "npm, whole records": (out) => withNpm(files, out),
  "native, titles and abstracts": (out) => buildPapersift([plain], out),
  "npm, titles and abstracts": (out) => withNpm([plain], out),
  "Pagefind, titles and abstracts": (out) => engines.pagefind(papers, out),
};

// They take turns, so that a slow spell of the machine falls on all of them.
const seconds = Object.fromEntries(Object.keys(builders).map((name) => [name, []]));
for (let round = 0; round < Number(flags.runs); round++) {
  for (const [name, build] of Object.entries(builders)) {
    const out = mkdtempSync(join(work, "site-"));
    const start = performance.now();
    await build(out);
    seconds[name].push(Math.round((performance.now() - start) / 10) / 100);
  }
}
const summary = (times) => ({ "median s": times[times.length >> 1], least: times[0], most: times.at(-1) });
console.log(`${papers.length} papers`);
console.table(
  Object.fromEntries(Object.entries(seconds).map(([name, times]) => [name, summary(times.sort((a, b) => a - b))])),
);
