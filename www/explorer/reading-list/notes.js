// Joining two notes on one paper, of which one may be an earlier draft of the other.

import { words } from "./matching.js";

/** With fewer words than this, a line is found by chance in another: "useful" in "not useful". */
const DISTINCT = 3;

/** Whether `line` grew out of `draft`: it begins with its words, or has them all in order. @param {string} line @param {string} draft */
function grewFrom(line, draft) {
  const [long, short] = [line, draft].map(words);
  if (line.trim() === draft.trim() || !draft.trim()) return true;
  if (!short.length) return line.startsWith(draft);
  // Signs say something too: "k > 3" is no draft of "k < 3". Only the punctuation of a sentence may go.
  if ([...draft.replace(/[\p{L}\p{N}\s.,;:。，；：]/gu, "")].some((sign) => !line.includes(sign))) return false;
  if (short.length < DISTINCT) return short.every((word, i) => word === long[i]);
  return long.reduce((found, word) => found + +(word === short[found]), 0) === short.length;
}

/** Every line of both, each once and in its longer form. @param {string | undefined} ours @param {string | undefined} theirs */
export function mergeNotes(ours, theirs) {
  if (!ours || !theirs || theirs.startsWith(ours + "\n")) return theirs || ours;
  const lines = ours.split("\n");
  const { length } = lines;
  for (const line of theirs.split("\n")) {
    const own = lines.slice(0, length);
    if (own.some((other) => grewFrom(other, line))) continue;
    const draft = own.findIndex((other) => other.trim() && grewFrom(line, other));
    lines[draft < 0 ? lines.length : draft] = line;
  }
  return lines.join("\n");
}
