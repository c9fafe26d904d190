// Joining two notes on one paper. What they mean cannot be judged, so no word of either may be lost or moved.

/** Whether a line is a draft, to the letter, and then perhaps goes on. @param {string} line @param {string} draft */
function continues(line, draft) {
  const start = draft.trim();
  const rest = line.trim().slice(start.length);
  return line.trim().startsWith(start) && (/^([,.;:]?(\s|$)|[，。；：])/.test(rest) || /[。！？]$/.test(start));
}

/** Every line of both, each once. @param {string | undefined} ours @param {string | undefined} theirs */
export function mergeNotes(ours, theirs) {
  if (!ours || !theirs || theirs.startsWith(ours + "\n")) return theirs || ours;
  const lines = ours.split("\n");
  const { length } = lines;
  for (const line of theirs.split("\n")) {
    const own = lines.slice(0, length);
    if (!line.trim() || own.some((other) => continues(other, line))) continue;
    const draft = own.findIndex((other) => other.trim() && continues(line, other));
    lines[draft < 0 ? lines.length : draft] = line;
  }
  return lines.join("\n");
}
