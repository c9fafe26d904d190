// Makes the builder page one file, which needs no server and may ask for nothing.
//
//   node scripts/bundle-builder.js BUILDER OUT
//
// BUILDER is the folder that scripts/build-builder wrote. The page is written to OUT/index.html.
import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const [builder, out] = process.argv.slice(2).map((folder) => resolve(folder));

/**
 * @param {string} entry under www/builder/
 * @param {import("esbuild").BuildOptions} [options]
 */
async function bundle(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, "www/builder", entry)],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    loader: { ".jsonl": "text" },
    alias: {
      "papersift-builder": join(builder, "builder.js"),
      "papersift-widget": resolve(process.env.PAPERSIFT_PKG ?? join(ROOT, "www/pkg"), "widget.js"),
    },
    ...options,
  });
  return outputFiles[0].text;
}

// A page opened from the disk can start only a classic worker from a blob.
const worker = await bundle("worker.js", { format: "iife" });
/** @type {import("esbuild").Plugin} */
const workerAsText = {
  name: "worker-as-text",
  setup(bundler) {
    bundler.onResolve({ filter: /^papersift-builder-worker$/ }, ({ path }) => ({ path, namespace: "worker" }));
    bundler.onLoad({ filter: /./, namespace: "worker" }, () => ({ contents: worker, loader: "text" }));
  },
};
const script = await bundle("page.js", {
  format: "esm",
  plugins: [workerAsText],
  // The preview's explorer keeps nothing in the browser.
  inject: [join(ROOT, "www/builder/preview-storage.js")],
  define: { "navigator.storage": "undefined" },
});
const style = await bundle("builder.css");
const notices = await readFile(join(ROOT, "notices/builder.txt"), "utf8");

const hash = (/** @type {string} */ text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
/** @type {Record<string, string>} */
const parts = {
  // The browser holds the page and its workers to the promise that they send nothing.
  policy:
    `default-src 'none'; script-src ${hash(script)} 'wasm-unsafe-eval'; style-src ${hash(style)}; ` +
    "worker-src blob: data:; img-src data:; form-action 'none'; base-uri 'none'",
  style,
  script,
  notices: notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  wasm: gzipSync(await readFile(join(builder, "builder.wasm")), { level: 9 }).toString("base64"),
};
const template = await readFile(join(ROOT, "www/builder/index.html"), "utf8");
await mkdir(out, { recursive: true });
await writeFile(
  join(out, "index.html"),
  template.replace(/{{(\w+)}}/g, (_, name) => parts[name]),
);
