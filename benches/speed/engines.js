// Each engine turns papers into a static site whose client.js default-exports
// `async search(text, showTitles)`, giving the top ten as `{ id, title, text }`, ready to show.
// An engine that knows the titles sooner calls `showTitles` with them.
// README.md says how each peer is set up, and what that costs it.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const PAPERSIFT = process.env.PAPERSIFT ?? fileURLToPath(new URL("../../target/release/papersift", import.meta.url));

const run = (program, ...args) => execFileSync(program, args, { stdio: "pipe" });

/** Runs `papersift build`, with any further flags in $PAPERSIFT_FLAGS. */
export const buildPapersift = (files, out) =>
  run(PAPERSIFT, "build", ...files, "--out", out, ...(process.env.PAPERSIFT_FLAGS?.match(/\S+/g) ?? []));

const client = (out, source) => writeFileSync(join(out, "client.js"), source);

/** For libraries that index in the page. Shipping the papers alone is fewer bytes than papers plus index. */
const inPage = (source) => (papers, out) => {
  writeFileSync(join(out, "papers.json"), JSON.stringify(papers));
  const contents = `
    import { stemmer } from "@orama/stemmers/english";
    import { stopwords } from "@orama/stopwords/english";
    const papers = await (await fetch("papers.json")).json();
    const show = (n) => ({ id: papers[n].id, title: papers[n].title, text: papers[n].abstract });
    ${source}`;
  const resolveDir = fileURLToPath(new URL(".", import.meta.url));
  buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    minify: true,
    format: "esm",
    outfile: join(out, "client.js"),
    logLevel: "error",
  });
};

const papersift = (preload) => (papers, out) => {
  const input = `${out}.jsonl`;
  writeFileSync(input, papers.map((paper) => JSON.stringify(paper)).join("\n"));
  buildPapersift([input], join(out, "search"));
  client(
    out,
    `import { open } from "./search/papersift.js";
    const index = await open(undefined, { preload: "${preload}" });
    export default async (text, showTitles) => {
      const onPreview = ({ hits }) => showTitles(hits.map((hit) => hit.title));
      const { hits } = await index.search(text, { limit: 10, onPreview });
      return hits.map((hit) => ({ id: hit.id, title: hit.title, text: hit.snippet.text }));
    };`,
  );
};

export const engines = {
  papersift: papersift("auto"),
  "papersift-none": papersift("none"),

  async pagefind(papers, out) {
    const pagefind = await import("pagefind");
    const { index } = await pagefind.createIndex();
    for (const { id, title, abstract } of papers) {
      await index.addCustomRecord({ url: `/${id}`, content: `${title}. ${abstract}`, language: "en", meta: { title } });
    }
    await index.writeFiles({ outputPath: join(out, "pagefind") });
    await pagefind.close();
    client(
      out,
      `
      import { search } from "./pagefind/pagefind.js";
      export default async (text) => {
        const pages = await Promise.all((await search(text)).results.slice(0, 10).map((result) => result.data()));
        return pages.map((page) => ({ id: page.raw_url.slice(1), title: page.meta.title, text: page.excerpt }));
      };`,
    );
  },

  tinysearch(papers, out) {
    const input = `${out}.json`;
    writeFileSync(input, JSON.stringify(papers.map(({ id, title, abstract }) => ({ title, url: id, body: abstract }))));
    run("tinysearch", "--optimize", "--path", out, input);
    rmSync(join(out, "demo.html"));
    client(
      out,
      `
      import { init_tinysearch } from "./tinysearch_engine.js";
      const engine = await init_tinysearch();
      export default async (text) => engine.search(text, 10).map((hit) => ({ id: hit.url, title: hit.title, text: "" }));`,
    );
  },

  minisearch: inPage(`
    import MiniSearch from "minisearch";
    const stop = new Set(stopwords);
    const processTerm = (term) => (stop.has((term = term.toLowerCase())) ? null : stemmer(term));
    const index = new MiniSearch({ fields: ["title", "abstract"], processTerm });
    index.addAll(papers.map((paper, id) => ({ ...paper, id })));
    const options = { boost: { title: 2 }, prefix: (_, i, all) => i === all.length - 1, fuzzy: (term) => term.length > 4 && 0.2 };
    export default async (text) => index.search(text, options).slice(0, 10).map((hit) => show(hit.id));`),

  lunr: inPage(`
    import lunr from "lunr";
    const index = lunr(function () {
      this.field("title", { boost: 2 });
      this.field("abstract");
      papers.forEach((paper, id) => this.add({ ...paper, id }));
    });
    export default async (text) => {
      const words = lunr.tokenizer(text).map((token) => lunr.trimmer(token).toString()).filter(Boolean);
      return index.query((query) => words.forEach((word, i) => {
        query.term(word, { boost: 10 });
        if (i === words.length - 1) query.term(word, { usePipeline: false, wildcard: lunr.Query.wildcard.TRAILING });
        if (word.length > 4) query.term(word, { editDistance: 1 });
      })).slice(0, 10).map((hit) => show(hit.ref));
    };`),

  orama: inPage(`
    import { create, insertMultiple, search } from "@orama/orama";
    const index = create({ schema: { title: "string", abstract: "string" }, sort: { enabled: false },
      components: { tokenizer: { stemming: true, stemmer, stopWords: stopwords, allowDuplicates: true } } });
    await insertMultiple(index, papers.map((paper, id) => ({ ...paper, id: String(id) })));
    export default async (term) => {
      const ask = (tolerance) => search(index, { term, limit: 10, tolerance, boost: { title: 2 } }).hits;
      const exact = ask(0);
      return (exact.length ? exact : ask(1)).map((hit) => show(hit.id));
    };`),

  flexsearch: inPage(`
    import { Index } from "flexsearch";
    const index = new Index({ tokenize: "forward" });
    papers.forEach((paper, id) => index.add(id, paper.title + " " + paper.abstract));
    export default async (text) => index.search(text, { limit: 10, suggest: true }).map(show);`),
};
