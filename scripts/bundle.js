// Bundles www/ into the scripts that the command embeds.
//
//   node scripts/bundle.js [--only widget,explorer] [--out FOLDER]
//
// The worker needs wasm-bindgen's glue: scripts/build-engine leaves it in target/engine/pkg/, or set $PAPERSIFT_GLUE.
import { existsSync, readdirSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { minify } from "terser";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const GLUE = resolve(process.env.PAPERSIFT_GLUE ?? join(ROOT, "target/engine/pkg/papersift.js"));

/** A folder of www/ with an index.js is a bundle that loads on first use, as `import("papersift-FOLDER")`. */
const LAZY = readdirSync(join(ROOT, "www")).filter((name) => existsSync(join(ROOT, "www", name, "index.js")));

/** Each bundle's source, under www/. */
const ENTRIES = {
  papersift: "client/papersift.js",
  worker: "client/worker.js",
  widget: "widget.js",
  "widget-whole": "widget.js",
  ...Object.fromEntries(LAZY.map((name) => [name, `${name}/index.js`])),
  "offline-worker": "offline/worker.js",
  disk: "disk.js",
  single: "single.js",
  tinysearch: "tinysearch.js",
};

/** The siblings that a bundle has inside it. src/site/scripts.rs says where each of these two is used. */
const HELD = {
  single: ["papersift", "explorer"],
  "widget-whole": LAZY.filter((name) => name !== "offline"),
};

/** The names by which one bundle imports another. */
const SIBLINGS = {
  "papersift-client": "papersift",
  ...Object.fromEntries(LAZY.map((name) => [`papersift-${name}`, name])),
};

/** Terser takes another 3% off these. The others hold names that a build replaces, which it might fold away. */
const INTERFACE = ["widget", "widget-whole", "single", ...LAZY];
const TERSER = {
  module: true,
  ecma: 2022,
  compress: { passes: 2 },
  format: { ascii_only: true },
};

/** Siblings stay separate files, so that a page loads only what it shows. */
const siblings = (held = []) => ({
  name: "siblings",
  setup(bundler) {
    bundler.onResolve({ filter: /^papersift-glue$/ }, () => ({ path: GLUE }));
    bundler.onResolve({ filter: /^papersift-stemmer$/ }, () => ({ path: join(ROOT, "www/client/stemmer.js") }));
    // The whole of citation-js's core would bring node-fetch.
    bundler.onResolve({ filter: /^@citation-js\/core$/ }, () => ({ path: join(ROOT, "www/library/core.js") }));
    bundler.onResolve({ filter: /^papersift-/ }, ({ path }) => {
      const name = SIBLINGS[path];
      if (held.includes(name)) return { path: join(ROOT, "www", ENTRIES[name]) };
      return name && { path: `./${name}.js`, external: true };
    });
  },
});

const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles[0].text.trim(), loader: "text" };
    });
  },
};

const { values: flags } = parseArgs({ options: { only: { type: "string" }, out: { type: "string" } } });
const names = flags.only?.split(",") ?? Object.keys(ENTRIES);
const unknown = names.filter((name) => !Object.hasOwn(ENTRIES, name));
if (unknown.length) {
  console.error(`No bundle is called ${unknown.join(" or ")}. There are: ${Object.keys(ENTRIES).join(", ")}.`);
  process.exit(2);
}

const out = resolve(flags.out ?? join(ROOT, "www/pkg"));
await mkdir(out, { recursive: true });
for (const name of names) {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [join("www", ENTRIES[name])],
    write: false,
    bundle: true,
    minify: true,
    // Not every browser runs a service worker that is a module.
    format: name === "offline-worker" ? "iife" : "esm",
    target: "es2022",
    legalComments: "none",
    plugins: [siblings(HELD[name]), cssAsText],
  });
  const [{ text }] = outputFiles;
  await writeFile(join(out, `${name}.js`), INTERFACE.includes(name) ? (await minify(text, TERSER)).code + "\n" : text);
}
