// Splits the engine into engine.wasm and the modules that src/engine/deferred.rs names.
//
//   node scripts/split-engine.js WHOLE.wasm FOLDER
//
// engine.wasm keeps every function that can be reached without passing a deferred entry. A module has what its own
// entries reach besides, imports the rest from engine.wasm, and puts those entries into the function table. So none
// needs another. Binaryen's wasm-split would make them a chain, with a thunk for each function that a later one calls.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = new URL("..", import.meta.url);
const FEATURES = readFileSync(new URL("Cargo.toml", ROOT), "utf8").match(/--enable-[a-z-]+/g) ?? [];
const SHRINK = "--low-memory-unused --one-caller-inline-max-function-size=200 -Oz --reorder-functions-by-name".split(
  " ",
);
const [whole, out] = process.argv.slice(2);

/** @param {string} program @param {string[]} args @param {string} [input] */
const binaryen = (program, args, input) =>
  execFileSync(program, [...args, ...FEATURES], { input, encoding: "utf8", maxBuffer: 1e9 });

/** @param {string} file @param {string[]} fields */
const assemble = (file, fields) =>
  binaryen("wasm-opt", ["-", ...SHRINK, "-o", join(out, file)], `(module ${fields.join("")})`);

/** @param {string} text @returns {string[]} */
const namesIn = (text) => text.match(/\$[^\s()]+/g) ?? [];

/** The module whose entry a function is. @param {string} name */
const moduleOf = (name) => name.match(/deferred::entry::<\S*?::deferred::(\w+)\\2c/)?.[1].toLowerCase();

// In Binaryen's text, each field of a module starts a line that is indented by one space.
const fields = binaryen("wasm-dis", [whole])
  .replace(/\)\s*$/, "")
  .split(/^ (?=\()/m)
  .slice(1);
/** @param {string} kind */
const ofKind = (kind) => fields.filter((text) => text.startsWith(`(${kind} `));
/** The functions, the imported ones too, by name. */
const functions = new Map([...ofKind("import"), ...ofKind("func")].map((text) => [namesIn(text)[0], text]));
/** @param {string} name */
const callees = (name) =>
  namesIn(
    functions
      .get(name)
      ?.match(/\(call \S+/g)
      ?.join(" ") ?? "",
  );

const [elem, ...further] = ofKind("elem");
const [, head, offset, list] = elem.match(/^(.*\(i32\.const (\d+)\) func) (.*)\)/) ?? [];
if (!list || further.length) throw new Error("The function table is not one list of functions.");
/** js-sys leaves these in the table for closures that are passed to JavaScript, and the engine passes none. */
const UNUSED = /^\$[^:]*wasm_bindgen[^:]*::convert::closures::|js_sys[^:]*::futures::/;
const table = namesIn(list).map((name) => (UNUSED.test(name) ? "$unlinked" : name));

const kept = new Set([...table, ...ofKind("export").flatMap(namesIn)].filter((name) => !moduleOf(name)));
for (const text of ofKind("import")) kept.add(namesIn(text)[0]);
for (const caller of kept) callees(caller).forEach((name) => kept.add(name));
if ([...kept].some(moduleOf)) throw new Error("A deferred entry is called directly, and not through the table.");

/** What the modules import, each under a short name. @type {Map<string, string>} */
const exported = new Map();

/** @param {string} kind @param {string} name @param {string} type */
function imported(kind, name, type) {
  const own = `(${kind} ${name})`;
  if (!exported.has(own)) exported.set(own, String(exported.size));
  return `(import "engine" "${exported.get(own)}" (${kind} ${name} ${type}))`;
}

for (const module of new Set(table.map(moduleOf).filter(Boolean))) {
  const own = new Set(table.filter((name) => moduleOf(name) === module));
  const slots = table.flatMap((name, at) =>
    own.has(name) ? `(elem (table $0) (i32.const ${Number(offset) + at}) func ${name})` : [],
  );
  /** @type {Set<string>} */
  const borrowed = new Set();
  for (const caller of own) callees(caller).forEach((name) => (kept.has(name) ? borrowed : own).add(name));
  const signature = (/** @type {string} */ name) =>
    functions
      .get(name)
      ?.split("\n")[0]
      .match(/\((param|result) [^)]*\)/g);
  assemble(`${module}.wasm`, [
    ...ofKind("type"),
    imported("memory", "$0", "0"),
    imported("table", "$0", "0 funcref"),
    imported("table", "$__wbindgen_externrefs", "0 externref"),
    imported("global", "$__stack_pointer", "(mut i32)"),
    ...[...borrowed].map((name) => imported("func", name, signature(name)?.join(" ") ?? "")),
    ...slots,
    ...[...functions].flatMap(([name, text]) => (own.has(name) ? text : [])),
  ]);
}

// The hashes in the imports' names would take half a kilobyte here, and as much in the glue.
const imports = ofKind("import").map((text) => text.replace(/("__wbg_\w+)_[0-9a-f]{16}"/, '$1"'));
if (new Set(imports.map((text) => text.split('"')[3])).size < imports.length)
  throw new Error("Two imports share a name.");

assemble("engine.wasm", [
  ...imports,
  ...fields.filter((text) =>
    text.startsWith("(func ") ? kept.has(namesIn(text)[0]) : !/^\((import|elem) /.test(text),
  ),
  `${head} ${table.map((name) => (moduleOf(name) ? "$unlinked" : name)).join(" ")})`,
  "(func $unlinked (unreachable))",
  ...[...exported].map(([what, name]) => `(export "${name}" ${what})`),
]);
