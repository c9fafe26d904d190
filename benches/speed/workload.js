// The papers and queries that every engine is given.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { stopwords } from "@orama/stopwords/english";
import { visit } from "./browser.js";

/** The id, title and abstract of each paper in a built site. Reading them back lets the list be in any format. */
export async function papersOf(site) {
  const json = await visit(site, null, (page) =>
    page.evaluate(async () => {
      const index = await (await import("./papersift.js")).open();
      const papers = [];
      for (let more = true; more;) {
        const answer = await index.search("", { offset: papers.length, limit: 500 });
        papers.push(...(await index.get(answer.hits.map((hit) => hit.id))));
        more = answer.more;
      }
      return JSON.stringify(papers, ["id", "title", "abstract"]);
    }),
  );
  // A list may be in order of topic, which would be a gift to whichever engine compresses neighbours together.
  return shuffled(JSON.parse(json), (paper) => paper.id);
}

/** The queries in a text file, one to a line, or in a JSON file of the form `{ queries: [{ text }] }`. */
export function readQueries(file) {
  const text = readFileSync(file, "utf8");
  if (file.endsWith(".json")) return JSON.parse(text).queries.map((query) => query.text);
  return text.split(/\r?\n/).filter((line) => line.trim());
}

/** Pairs of adjacent words in the titles. Those that recur come first, since they are the likeliest to name topics. */
export function drawQueries(papers) {
  const stopWords = new Set(stopwords);
  const counts = new Map();
  for (const { title } of papers) {
    const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    for (let at = 1; at < words.length; at++) {
      const pair = words.slice(at - 1, at + 1);
      if (!pair.some((word) => stopWords.has(word))) counts.set(pair.join(" "), (counts.get(pair.join(" ")) ?? 0) + 1);
    }
  }
  const recurs = (pair) => counts.get(pair) >= 4;
  return shuffled([...counts.keys()], (pair) => pair).sort((a, b) => recurs(b) - recurs(a));
}

/** An arbitrary order that is the same in every run. */
function shuffled(items, keyOf) {
  const rank = (item) => createHash("sha256").update(keyOf(item)).digest().readUIntBE(0, 6);
  const ranked = items.map((item) => ({ item, rank: rank(item) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
