// `papersift/build`. docs/api.md describes it.
import { fileURLToPath } from "node:url";
import { nodeHost } from "./host.js";
import { load } from "./load.js";

/** @type {ReturnType<typeof load> | undefined} */
let loading;

/**
 * @template T
 * @param {T | URL} given
 */
const pathOf = (given) => (given instanceof URL ? fileURLToPath(given) : given);

/** @type {typeof import("../build.js").build} */
export async function build(options) {
  if (typeof options !== "object" || !options || Array.isArray(options)) {
    const message = 'build takes one object, such as { files: ["papers.csv"], out: "search" } or { records }';
    throw Object.assign(new Error(message), { code: "usage" });
  }
  const { files, config, out, ...rest } = options;
  const paths = { files: Array.isArray(files) ? files.map(pathOf) : files, config: pathOf(config), out: pathOf(out) };
  return (await (loading ??= load())).build({ ...rest, ...paths }, nodeHost());
}
