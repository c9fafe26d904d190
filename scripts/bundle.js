// Bundles www/ into the scripts that the command embeds.
//
//   node scripts/bundle.js [--only widget,explorer] [--out FOLDER]
//
// The worker needs wasm-bindgen's glue: scripts/build-engine leaves it in target/engine/pkg/, or set $PAPERSIFT_GLUE.
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build, transform } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const GLUE = resolve(process.env.PAPERSIFT_GLUE ?? join(ROOT, "target/engine/pkg/papersift.js"));

/** Each bundle's source, under www/. */
const ENTRIES = {
  papersift: "client/papersift.js",
  worker: "client/worker.js",
  widget: "widget.js",
  explorer: "explorer/index.js",
  map: "map/index.js",
  exchange: "exchange/index.js",
  disk: "disk.js",
  single: "single.js",
  tinysearch: "tinysearch.js",
};

/** The names by which one bundle imports another. */
const SIBLINGS = {
  "papersift-client": "papersift",
  "papersift-explorer": "explorer",
  "papersift-map": "map",
  "papersift-exchange": "exchange",
};

/** Siblings stay separate files, so that a page loads only what it shows; a single-file site has them all inline. */
const siblings = (inline) => ({
  name: "siblings",
  setup(bundler) {
    bundler.onResolve({ filter: /^papersift-glue$/ }, () => ({ path: GLUE }));
    bundler.onResolve({ filter: /^papersift-stemmer$/ }, () => ({ path: join(ROOT, "www/client/stemmer.js") }));
    bundler.onResolve({ filter: /^papersift-/ }, ({ path }) => {
      const name = SIBLINGS[path];
      return name && (inline ? { path: join(ROOT, "www", ENTRIES[name]) } : { path: `./${name}.js`, external: true });
    });
  },
});

const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true, sourcefile: path });
      return { contents: code.trim(), loader: "text" };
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

const outcomes = await Promise.allSettled(
  names.map((name) =>
    build({
      absWorkingDir: ROOT,
      entryPoints: [join("www", ENTRIES[name])],
      outfile: resolve(flags.out ?? join(ROOT, "www/pkg"), `${name}.js`),
      bundle: true,
      minify: true,
      format: "esm",
      target: "es2022",
      legalComments: "none",
      plugins: [siblings(name === "single"), cssAsText],
    }),
  ),
);
// esbuild has printed each failure.
if (outcomes.some(({ status }) => status === "rejected")) process.exitCode = 1;
