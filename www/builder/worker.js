// Runs the builder, away from the page's thread.

import { strToU8, zipSync } from "fflate";
import { loadBuilder } from "papersift-builder";

/** @import { Builder, BuildError } from "../build/types.js" */
/** @import { Order, Piece, Preview, Reading, Reply, Request, Site } from "./types.js" */

const WARM_UP = {
  name: "text",
  text: "We propose EbbNet, a $\\ell_2$ model of tides. It is exact.\n\nTides move water. We measure them.",
};

/** @param {Reply} message */
const reply = (message) => postMessage(message);

/** @param {Builder} builder @param {Order} order @returns {Promise<Site>} */
async function build(builder, order) {
  const { files, toml, maxFiles, readme } = order;
  const onRead = (/** @type {Reading} */ reading) => reply({ reading });
  const built = await builder.build({ files, config: { toml }, maxFiles, preview: true, onRead });
  const html = /** @type {Uint8Array<ArrayBuffer>} */ (built.preview);
  const site = Object.fromEntries(built.files.map(({ name, bytes }) => [name, bytes]));
  // The index, which is most of a site, is compressed already.
  const zip = zipSync({ "README.txt": strToU8(readme), ...site }, { level: 0 });
  return {
    zip: new Blob([zip], { type: "application/zip" }),
    html: new Blob([html], { type: "text/html" }),
    preview: /** @type {Preview} */ (built.inline),
  };
}

export const JOBS = {
  build,
  /** @param {Builder} builder @param {Pick<Order, "files" | "toml">} order */
  read: (builder, { files, toml }) => builder.read({ files, config: { toml } }),
  /** @param {Builder} builder @param {Piece[]} entry */
  pattern: (builder, entry) => builder.patternOf(entry),
};

/** @type {Promise<Builder>} */
let loading;
let hasOrder = false;

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data }) => {
  if (data instanceof ArrayBuffer) {
    loading = loadBuilder(data);
    const builder = await loading;
    // Browsers compile WebAssembly on first use, so a build while the owner looks for their list halves the wait for it.
    if (!hasOrder) await builder.build({ files: [WARM_UP], preview: true });
    return;
  }
  hasOrder = true;
  try {
    reply({ result: await JOBS[data.job](await loading, data.input) });
  } catch (error) {
    const { code, message, file, columns } = /** @type {BuildError} */ (error);
    reply({ failure: { code, message, file, columns } });
  }
});
