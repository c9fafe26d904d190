// A made-up blog as its generator leaves it, with a search in its own design and no script of its own.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import axe from "axe-core";
import { buildSite, host, scratch } from "../support/index.js";
import { becomes } from "./support.js";

/** That of docs/hosting.md, with the page's own styles and images. */
export const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src 'self' data:; style-src 'self'";

const POSTS = {
  sourdough: ["Feeding a sourdough starter", "Flour and water, twice a day, until the starter doubles."],
  rye: ["A dense rye loaf", "This loaf needs a lively starter and a whole night in the tin."],
  jam: ["Damson jam", "Stone the fruit first, or count the stones as they rise."],
};
const DOT = Buffer.from("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==", "base64");

const page = (title, text, image) => `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
${image ? `<meta property="og:image" content="${image}">` : ""}<link rel="stylesheet" href="/blog.css">
<script type="module" src="/search/widget.js"></script></head><body>
<header><nav><a id="home" href="/jam/">The pantry</a></nav>
<paper-search dialog shortcut="mod+k"><template>
  <article class="card"><img src="{{fields.image}}" alt="" width="40" height="40">
  <h2><a href="{{url}}">{{title}}</a></h2><p>{{snippet}}</p></article>
</template></paper-search></header>
<main><h1>${title}</h1><p>${text}</p></main></body></html>`;

/** Builds the blog's index from its pages, and serves both. */
export function serveBlog() {
  const folder = scratch();
  const files = { "blog.css": ".card { padding: 12px; color: rgb(90, 40, 10) }", "dot.gif": DOT };
  for (const [name, [title, text]] of Object.entries(POSTS)) {
    files[`${name}/index.html`] = page(title, text, name === "sourdough" && "/dot.gif");
  }
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const headers = { "content-security-policy": POLICY };
  return host({ folders: { "/": folder, "/search/": buildSite([folder]) }, pages: { "/axe.js": axe.source }, headers });
}

/** These run in the page, whatever drives the browser. */
export const IN_PAGE = {
  isReady: () => !!document.querySelector("paper-search").shadowRoot?.querySelector("[part=button]"),
  focusLink: () => document.getElementById("home").focus(),
  /** Whether the dialog is modal, what has the focus outside it, and each card's title, colour and image. */
  state: () => ({
    isOpen: document.querySelector("paper-search").shadowRoot.querySelector("dialog").matches(":modal"),
    focus: document.activeElement.id,
    cards: [...document.querySelectorAll(".card:has(p mark)")].map((card) => [
      card.querySelector("[role=option]").textContent,
      getComputedStyle(card).color,
      card.querySelector("img")?.naturalWidth ?? "none",
    ]),
  }),
  startAxe: () => {
    const script = Object.assign(document.createElement("script"), { src: "/axe.js" });
    script.onload = async () => {
      const { violations } = await globalThis.axe.run({ preload: false });
      globalThis.violations = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    };
    document.head.append(script);
  },
};

/**
 * Searches the blog with the keyboard alone.
 * @param browser `visit(url)`, `run(fn)`, `type(text)`, and `press(key)` for "mod+k", "Escape", "ArrowDown" and "Enter"
 */
export async function searchBlog({ visit, run, type, press }) {
  const { url } = await serveBlog();
  const cards = [
    ["Feeding a sourdough starter", "rgb(90, 40, 10)", 1],
    ["A dense rye loaf", "rgb(90, 40, 10)", "none"],
  ];
  await visit(url + "jam/");
  await becomes(() => run(IN_PAGE.isReady), true);
  await run(IN_PAGE.focusLink);
  await press("mod+k");
  await type("starter");
  await becomes(() => run(IN_PAGE.state), { isOpen: true, focus: "", cards });
  await press("Escape");
  await becomes(() => run(IN_PAGE.state), { isOpen: false, focus: "home", cards });
  await press("mod+k");
  await press("ArrowDown");
  await press("ArrowDown");
  await run(IN_PAGE.startAxe);
  await becomes(() => run(() => globalThis.violations), []);
  await press("Enter");
  await becomes(() => run(() => location.pathname).catch(() => {}), "/rye/");
}
