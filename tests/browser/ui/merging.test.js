// The reading list's rules, without a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { mergeNotes } from "../../../www/lists/notes.js";
import { Replica } from "../../../www/explorer/reading-list/replica.js";

const contents = (replica) =>
  replica
    .entries()
    .map(({ id, mark, note }) => [id, mark, note].join())
    .sort();

test("copies that have seen the same edits agree, in whatever order they saw them", () => {
  let seed = 7;
  const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  for (let round = 0; round < 50; round++) {
    const tabs = [new Replica(), new Replica(), new Replica()];
    for (let step = 0; step < 30; step++) {
      const change = pick([{ mark: pick(["star", "dismiss", undefined]) }, { note: pick(["a", "b", undefined]) }]);
      pick(tabs).set({ id: pick(["1", "2", "3"]), title: "A title" }, change);
      if (pick([true, false, false])) pick(tabs).merge(Replica.parse(pick(tabs).format()));
    }
    const texts = tabs.map((tab) => tab.format());
    for (const tab of tabs) for (const text of pick([texts, texts.toReversed()])) tab.merge(Replica.parse(text));
    for (const tab of tabs) assert.deepEqual(contents(tab), contents(tabs[0]));
  }
});

test("a stored removal outranks an older copy of the entry", () => {
  const [older, timed] = ["reading-list-1.json", "reading-list-1-timed.json"].map((name) =>
    Replica.parse(readFileSync(new URL("fixtures/" + name, import.meta.url), "utf8")),
  );
  older.merge(timed);
  assert.deepEqual(
    older.entries().map(({ id }) => id),
    ["unlinked", "orchid-0", "local"],
  );
  assert.equal(older.entries()[1].note, "Ask for the data");
});

test("merged notes lose no line, and double none", () => {
  for (const [ours, theirs, merged] of [
    ["Ask", "Ask Lee", "Ask Lee"],
    ["One\nTwo words more", "One\nTwo\nThree", "One\nTwo words more\nThree"],
    ["问一下数据。", "问一下数据。还有代码。", "问一下数据。还有代码。"],
    ["证明正确", "证明不正确", "证明正确\n证明不正确"],
    ["The proof is correct", "The proof is not correct", "The proof is correct\nThe proof is not correct"],
    ["The proof is not correct", "The proof is correct", "The proof is not correct\nThe proof is correct"],
    ["Needs n = 10", "Needs n = 10,000", "Needs n = 10\nNeeds n = 10,000"],
    ["holds if k > 3", "holds if k < 3", "holds if k > 3\nholds if k < 3"],
    ["?", "!", "?\n!"],
    ["no", "notable", "no\nnotable"],
  ]) {
    assert.equal(mergeNotes(ours, theirs), merged);
    assert.equal(mergeNotes(merged, theirs), merged);
  }
});
