import { open, type Answer } from "papersift";
import "papersift/widget";

const index = await open("/search/");
const answer: Answer = await index.search("glacier", { limit: 3, filters: { year: { min: 2000 } } });
document.querySelector("output")!.value = `${answer.total}: ${answer.hits[0].title}`;
index.close();

/** Compiled, and never called. */
export async function types(): Promise<string | undefined> {
  // @ts-expect-error: a limit is a number
  await index.search("glacier", { limit: "three" });
  // @ts-expect-error: an unknown id gives null
  (await index.get(["absent"]))[0].title;
  return document.querySelector("paper-search")?.query;
}
