// Writes the third-party notices in notices/, which every site and every package carries.
//
//   scripts/install-tools notices && node scripts/notices.js
//
// Cargo and esbuild say what each product contains, and cargo-bundle-licenses finds the crates' licences.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TOOL = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
  "papersift/licenses/bin/cargo-bundle-licenses",
);

const WASM = "--no-default-features --target wasm32-unknown-unknown --features";
const NATIVE = [
  ...["x86_64", "aarch64"].flatMap((cpu) => [`${cpu}-unknown-linux-gnu`, `${cpu}-apple-darwin`]),
  "x86_64-pc-windows-msvc",
];
/** What Cargo builds for each product, and whether it has the builder page. The last two write sites, so they hold one. */
export const PRODUCTS = {
  site: { what: "This search", cargo: `${WASM} web` },
  builder: { what: "The npm package and the builder page", cargo: `${WASM} web,builder`, hasPage: true },
  command: { what: "The command", cargo: `--features web ${NATIVE.map((name) => `--target ${name}`).join(" ")}` },
};
/** Their tables are written into the engine or the index, though their code is not. */
const TABLES = ["unicode-normalization", "hanconv", "stop-words"];
const WORD_LISTS = { SCOWL: "src/index/english/NOTICE", jieba: "src/model/words/NOTICE" };

const run = (program, args) =>
  execFileSync(program, args.split(" "), { cwd: ROOT, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
const read = (...path) => readFileSync(join(...path), "utf8");

function crates({ cargo }) {
  const tree = run("cargo", `tree --locked --edges normal,no-proc-macro --prefix none ${cargo}`);
  return new Set([...tree.match(/^\S+/gm), ...TABLES].filter((name) => name !== "papersift"));
}

/** The folders of the npm packages that the product's scripts bundle. */
async function packages({ hasPage }) {
  const isShipped = (file) => file.endsWith(".js") && !/^(pkg|node)\b/.test(file) && (hasPage || !/^build/.test(file));
  const files = readdirSync(join(ROOT, "www"), { recursive: true }).filter(isShipped);
  // Each of these is an entry, so only the imports of packages are followed. www/library/core.js stands in for one.
  const isOwn = ({ path, importer }) =>
    path === "@citation-js/core" || (importer.startsWith(join(ROOT, "www")) && /^(\.|papersift-)/.test(path));
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: files.map((file) => join("www", file)),
    bundle: true,
    format: "esm",
    outdir: "target/notices",
    write: false,
    metafile: true,
    logLevel: "error",
    plugins: [
      {
        name: "own",
        setup: (it) => it.onResolve({ filter: /./ }, (path) => (isOwn(path) ? { external: true } : null)),
      },
    ],
  });
  return new Set(
    Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
}

const packageName = (folder) => folder.split("node_modules/").at(-1);

/** The names of all that a product's notices must cover. */
export const contents = async (product) => [...crates(product), ...[...(await packages(product))].map(packageName)];

const isNotice = (file) => /^(licen[cs]e|copying|notice)(?!.*\.(rs|js|py)$)/i.test(basename(file));

/** For a package that is published without the file. The same licence stands in full under another's name. */
function declared(authors, repository, license) {
  const holders = authors.map((author) => author.replace(/ *<.*/, "")).join(", ") || "its authors";
  return `Copyright ${holders} (${repository}). Licensed under ${license}.`;
}

/** Each crate's licences, with the notices of what it has taken from others in turn, as rust-stemmers from Snowball. */
function crateLicences() {
  const { third_party_libraries: found } = JSON.parse(run(TOOL, "--format json --features web,builder --prefer MIT"));
  const { packages } = JSON.parse(run("cargo", "metadata --locked --format-version 1 --features web,builder"));
  const isFound = ({ text }) => text !== "NOT FOUND";
  // The tool passes over what only `build.rs` uses.
  for (const { name, version } of packages.filter(({ name }) => TABLES.includes(name))) {
    if (found.some((it) => it.package_name === name)) continue;
    found.push({ package_name: name, package_version: version, licenses: [{ text: "NOT FOUND" }] });
  }
  return found.map(({ package_name: name, package_version: version, licenses }) => {
    const { manifest_path, authors, license, repository } = packages.find(
      (it) => it.name === name && it.version === version,
    );
    const folder = dirname(manifest_path);
    const files = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && isNotice(entry.name))
      .map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1))
      .filter((file) => !/^(tests?|examples|benches)\b/.test(file))
      .sort();
    const isWanted = (file) => file.includes(sep) || /^notice/i.test(file) || !licenses.every(isFound);
    const texts = [
      ...licenses.filter(isFound).map(({ text }) => text),
      ...files.filter(isWanted).map((file) => read(folder, file)),
    ];
    return { name, texts: texts.length ? texts : [declared(authors, repository, license)] };
  });
}

/** An npm package's licences. */
function licencesOf(folder) {
  const files = readdirSync(join(ROOT, folder)).filter(isNotice);
  if (files.length) return files.map((file) => read(ROOT, folder, file));
  const { author, repository, license } = JSON.parse(read(ROOT, folder, "package.json"));
  return license ? [declared([author?.name ?? author ?? ""], repository?.url ?? repository, license)] : [];
}

async function notices(product, licences) {
  const wanted = crates(product);
  // Rust's own files are not among the crates. This one is published under the same terms, by the same holder.
  const { texts: rust } = licences.find(({ name }) => name === "regex");
  const all = [
    { name: "papersift", texts: [read(ROOT, "LICENSE-MIT")] },
    { name: "Rust's standard library", texts: rust },
    ...licences.filter(({ name }) => wanted.has(name)),
    ...[...(await packages(product))]
      .sort()
      .map((folder) => ({ name: packageName(folder), texts: licencesOf(folder) })),
    ...Object.entries(WORD_LISTS).map(([name, file]) => ({ name, texts: [read(ROOT, file)] })),
  ];
  /** Each text once, however it is spaced, with all that have it. */
  const sections = new Map();
  for (const { name, texts } of all) {
    if (!texts.length) throw new Error(`${name} comes with no licence.`);
    for (const text of texts) {
      const key = text.replace(/\s+/g, "");
      if (!sections.has(key)) sections.set(key, { names: new Set(), text: text.replace(/[ \t\r\f]+$/gm, "").trim() });
      sections.get(key).names.add(name);
    }
  }
  const rule = "=".repeat(80);
  const body = [...sections.values()].map(
    ({ names, text }) => `${rule}\n${[...names].join("\n")}\n${rule}\n\n${text}\n`,
  );
  return [
    `Third-party notices\n\n${product.what} may contain the following work, under the terms below.\n`,
    ...body,
  ].join("\n");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const licences = crateLicences();
  for (const [name, product] of Object.entries(PRODUCTS)) {
    writeFileSync(join(ROOT, "notices", `${name}.txt`), await notices(product, licences));
  }
}
