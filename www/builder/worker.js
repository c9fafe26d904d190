// Runs the builder, away from the page's thread.

import { strFromU8, strToU8, zipSync } from "fflate";
import { loadBuilder } from "papersift-builder";
import { formatSettings, parseSettings, withoutChoices } from "./settings.js";

/** @import { Builder, BuildError } from "../build/types.js" */
/** @import { Order, Preview, Reading, Reply, Request, Site } from "./types.js" */

/** What Cloudflare's drag-and-drop takes. */
const MAX_FILES = 1000;
const WARM_UP = {
  name: "text",
  text: "We propose EbbNet, a $\\ell_2$ model of tides. It is exact.\n\nTides move water. We measure them.",
};

/** @param {Reply} message */
const reply = (message) => postMessage(message);

/** @param {string} base64 */
const bytesOf = (base64) => strToU8(atob(base64), true);

/** Nothing if the owner has chosen nothing. @param {Builder} builder @param {Order} order */
async function readUnchosen(builder, { files, toml }) {
  const settings = parseSettings(toml) ?? {};
  if (!settings.input && !settings.search && !settings.display) return undefined;
  const [plain, titled] = withoutChoices(settings).map((less) => ({ files, config: { toml: formatSettings(less) } }));
  return builder.read(plain).catch(() => builder.read(titled));
}

/** @param {string} html a single-file site @returns {Preview} */
function previewOf(html) {
  /** @param {string} id one of the data blocks that single.js reads */
  function block(id) {
    const start = html.indexOf(">", html.indexOf(`id="${id}"`)) + 1;
    return bytesOf(html.slice(start, html.indexOf("<", start)));
  }
  return {
    markup: html.slice(0, html.indexOf("<script")) + html.slice(html.lastIndexOf("</head>")),
    inline: { wasm: block("papersift-wasm"), worker: strFromU8(block("papersift-worker")) },
  };
}

/** @param {Builder} builder @param {Order} order @returns {Promise<Site>} */
async function build(builder, order) {
  const input = { files: order.files, config: { toml: order.toml } };
  const unchosen = await readUnchosen(builder, order).catch(async (error) => {
    // The message about the owner's own settings is the better one, if they fail too.
    await builder.read(input);
    throw error;
  });
  const onRead = (/** @type {Reading} */ chosen) => reply({ readings: { chosen, unchosen: unchosen ?? chosen } });
  const built = await builder.build({ ...input, map: order.map, maxFiles: MAX_FILES, preview: true, onRead });
  const html = /** @type {Uint8Array<ArrayBuffer>} */ (built.preview);
  // The index, which is most of a site, is compressed already.
  const zip = zipSync(Object.fromEntries(built.files.map(({ name, bytes }) => [name, bytes])), { level: 0 });
  return {
    zip: new Blob([zip], { type: "application/zip" }),
    html: new Blob([html], { type: "text/html" }),
    preview: previewOf(strFromU8(html)),
  };
}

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
    reply({ site: await build(await loading, data) });
  } catch (error) {
    const { message, columns } = /** @type {BuildError} */ (error);
    reply({ failure: { message, columns } });
  }
});
