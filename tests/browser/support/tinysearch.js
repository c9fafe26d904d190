// One page, written for tinysearch, and the drop-in command's output for it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { host, html, newPage, papersift, scratch } from "./index.js";

const SCHEMA = `[schema]
indexed_fields = ["heading", "text", "tags"]
metadata_fields = ["writer", "minutes"]
url_field = "link"`;
const POSTS = [
  {
    heading: "Baking *rye* & <b>spelt</b>",
    text: "A **sourdough** loaf.",
    tags: ["bread"],
    writer: "Placeholder",
    minutes: 4,
    link: "/rye",
  },
  {
    heading: "Mending socks",
    text: "Darning wool by lamplight.",
    tags: ["repair"],
    minutes: 12,
    link: "socks.html#top",
  },
  { heading: "Wool dyes", text: "Onion skins turn it gold.", tags: [], link: "app://dyes" },
  { text: "A note about kites, with no heading.", link: "/kites" },
  { heading: "Unlinked draft" },
];

export const PAGE = html(`<input disabled><output></output><script type="module">
  import { init_tinysearch } from "./tinysearch_engine.js";
  const [input, output] = document.querySelectorAll("input, output");
  globalThis.engine = await init_tinysearch();
  input.oninput = () => (output.value = JSON.stringify(engine.search(input.value, 5)));
  input.disabled = false;
</script>`);

const source = scratch();
writeFileSync(join(source, "tinysearch.toml"), SCHEMA);
writeFileSync(join(source, "posts.json"), JSON.stringify(POSTS));

export const dropIn = (...args) => papersift("tinysearch", ...args);

export function output(tool, ...flags) {
  const out = scratch();
  tool(...flags, "-p", out, join(source, "posts.json"));
  return out;
}
export const ours = output(dropIn, "-m", "wasm");

export async function visit(t, options, path = "") {
  const page = await newPage(t);
  await page.goto((await host({ folders: { "/": ours }, pages: { "/": PAGE }, ...options })).url + path);
  return page;
}

export async function search(page, query) {
  await page.locator("input").fill(query);
  return JSON.parse(await page.locator("output").textContent());
}
