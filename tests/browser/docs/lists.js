// The lists that the manual's examples name, made up in the format that each name suggests.
import { gzipSync } from "node:zlib";

const TOPICS = ["protein folding", "graph neural networks", "diffusion models"];

export const PAPERS = Array.from({ length: 24 }, (_, n) => ({
  id: `paper${n}`,
  title: `On ${TOPICS[n % 3]}, part ${n}`,
  abstract: `We study ${TOPICS[n % 3]} from angle ${n}, and report what a fictional experiment shows about them.`,
  authors: [n % 4 ? `Author ${"ABCD"[n % 4]}` : "Ann Lee"],
  keywords: [TOPICS[n % 3]],
  url: `https://example.org/${n}`,
  area: ["biology", "graphs", "images"][n % 3],
  decision: n % 4 ? "Poster" : "Oral",
  year: 2024 + (n % 3),
  rating: 4 + (n % 5),
  session: `Session ${n % 2}`,
}));

const table = (separator) =>
  [Object.keys(PAPERS[0]), ...PAPERS.map(Object.values)]
    .map((row) => row.map((cell) => `"${cell}"`).join(separator))
    .join("\n");
const each = (write) => PAPERS.map(write).join("\n");

const WRITERS = {
  json: () => JSON.stringify(PAPERS),
  jsonl: () => each((paper) => JSON.stringify(paper)),
  csv: () => table(","),
  tsv: () => table("\t"),
  bib: () => each(({ id, title, abstract }) => `@misc{${id}, title = {${title}}, abstract = {${abstract}}}`),
  ris: () => each(({ title, abstract }) => `TY  - JOUR\nTI  - ${title}\nAB  - ${abstract}\nER  - \n`),
  txt: () => each(({ title, abstract }) => `${title}\n${abstract}\n`),
  md: () => each(({ title, abstract }) => `## ${title}\n\n${abstract}\n`),
};

/** The content for a file of this name, or undefined if the name is not that of a list. */
export function listNamed(name) {
  if (name.endsWith(".gz")) return gzipSync(listNamed(name.slice(0, -".gz".length)));
  return WRITERS[name.match(/^[\w/-]+\.(\w+)$/)?.[1]]?.();
}
