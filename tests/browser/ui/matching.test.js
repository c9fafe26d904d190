// An entry finds its paper after a rebuild, or the reader is asked. Without a browser, and over a naive index.
import assert from "node:assert/strict";
import { test } from "node:test";
import { words } from "../../../www/explorer/reading-list/entry.js";
import { Replica } from "../../../www/explorer/reading-list/replica.js";
import { judge } from "../../../www/lists/evidence.js";
import { printed } from "../../../www/lists/print.js";
import { relocate } from "../../../www/lists/relocate.js";

let seed = 11;
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
const pick = (choices) => choices[below(choices.length)];
const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const shuffled = (list) =>
  list
    .map((item) => [below(1e6), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

const WORDS = times(400, () => times(2 + below(4), () => pick([..."bdfgklmnprstv"]) + pick([..."aeiou"])).join(""));
const text = (n) => times(n, () => pick(WORDS)).join(" ");

/** A fifth of the papers share their title with others, and a fifth are parts of a series by one author. */
function collection({ abstracts, authors }) {
  const series = text(6);
  return times(20, (n) => ({
    truth: n,
    title: n % 5 === 0 ? "Opening remarks" : n % 5 === 1 ? `${series}, part ${n}` : text(4 + below(6)),
    abstract: abstracts ? text(50) : "",
    authors: !authors ? [] : n % 5 === 1 ? ["Ann Lee"] : times(1 + below(3), (i) => `Bo Name${n}x${i}`),
    fields: {},
  }));
}

const misspelt = (title) => title.replace(/(?<=[a-z]{4})[a-z]/, "q");
const EDITS = {
  misspelt: ({ title }) => ({ title: misspelt(title) }),
  recased: ({ title }) => ({ title: title.toUpperCase() }),
  extended: ({ title }) => ({ title: `${title}: ${text(2)}` }),
  retitled: () => ({ title: text(7) }),
  revised: ({ abstract }) => ({ abstract: abstract && `${abstract} ${text(8)}` }),
  joined: ({ authors }) => ({ authors: authors.length ? [...authors, "Cy Newcomer"] : [] }),
};
const IDS = {
  counted: (_, place) => `NeurIPS25-${String(place + 1).padStart(3, "0")}`,
  scrambled: (_, place) => `xK3vQ${(place * 7919).toString(36)}aBcd`,
  lasting: ({ truth }) => "key" + truth,
  derived: ({ title, truth }) => words(title).join("") + (truth % 5 ? "" : truth),
};

function indexOver(papers, build) {
  const indexed = papers.map((paper) => [paper, new Set(words([paper.title, paper.abstract, paper.authors].join()))]);
  return {
    build: `/${String(build).padStart(16, "0")}/`,
    get: async (ids) => ids.map((id) => papers.find((paper) => paper.id === id) ?? null),
    async search(query, { limit }) {
      const asked = words(query.replace("author:", ""));
      const scored = indexed.map(([paper, own]) => [paper, asked.filter((word) => own.has(word)).length]);
      const ranked = scored.filter(([, score]) => score).sort(([, a], [, b]) => b - a);
      return { hits: ranked.slice(0, limit).map(([paper]) => paper) };
    },
  };
}

/** Notes half of a collection's papers with their `truth`, and calls `check` after each of three rebuilds. */
async function afterRebuilds(has, edits, check) {
  const idOf = pick(Object.values(IDS));
  const numbered = (papers) => papers.map((paper, place) => ({ ...paper, id: idOf(paper, place) }));
  let papers = numbered(collection(has));
  const noted = shuffled(papers).slice(0, 10);
  let replica = new Replica();
  for (const paper of noted) replica.set(printed(paper, "0"), { mark: "star", note: String(paper.truth) });
  for (let build = 1; build <= 3; build++) {
    const kept = pick([shuffled, (all) => all])(papers).filter(() => below(15));
    papers = numbered(kept.map((paper) => (below(4) ? paper : { ...paper, ...pick(edits)(paper) })));
    await relocate({ edit: (change) => change(replica) }, indexOver(papers, build), replica.entries());
    replica = Replica.parse(replica.format());
    assert.deepEqual(
      replica.entries().map(({ note }) => +note),
      noted.map(({ truth }) => truth),
    );
    for (const entry of replica.entries()) {
      const own = papers.find(({ truth }) => truth === +entry.note);
      const shownOn = papers.find(({ id, title }) => id === entry.id && title === entry.title);
      assert.ok(!shownOn || shownOn === own, `${JSON.stringify(entry)} is on ${JSON.stringify(shownOn)}`);
      if (own) check(entry, own, shownOn === own);
    }
  }
}

test("through reorderings, renumberings, edits and withdrawals, no entry is lost or passes to another paper", async () => {
  for (let round = 0; round < 30; round++) {
    const has = pick([{ abstracts: true, authors: true }, { abstracts: true }]);
    await afterRebuilds(has, Object.values(EDITS), (entry, own, isFound) => assert.ok(isFound, JSON.stringify(entry)));
  }
});

test("without abstracts, an entry whose title is still known is on its paper or asks about it", async () => {
  for (let round = 0; round < 30; round++) {
    await afterRebuilds({ authors: true }, [EDITS.misspelt, EDITS.recased, EDITS.joined], (entry, own, isFound) =>
      assert.ok(isFound || entry.maybe.includes(own.id), JSON.stringify(entry)),
    );
  }
});

test("an entry of id and title alone moves only for its title, whatever its id looks like", () => {
  const verdict = (id, before, after, newId = id) => {
    const { paper, maybe } = judge({ id, title: before }, [{ id: newId, title: after, abstract: "", authors: [] }]);
    return paper ? "moves" : maybe.length ? "asks" : "stays";
  };
  for (const id of ["7", "NeurIPS25-001", "xK3vQ9aBcd", "10.1000/182"]) {
    assert.equal(verdict(id, "Weighing slugs", "Weighing slugs", "other"), "moves");
    assert.equal(verdict(id, "Wieghing slugs at dawn", "Weighing slugs at dawn", "other"), "moves");
    assert.equal(verdict(id, "Weighing slugs", "Weighing slugs, revised"), "moves");
    assert.equal(verdict(id, "Weighing slugs", "Weighing slugs II"), "asks");
    assert.equal(verdict(id, "Slugs are heavy", "Slugs are not heavy"), "asks");
    assert.equal(verdict(id, "Weighing slugs", "Lichens on slate"), "asks");
    assert.equal(verdict(id, "Weighing slugs", "Lichens on slate", "other"), "stays");
  }
});

test("an abstract that several papers share speaks for none of them", () => {
  const abstract = text(50);
  const entry = printed({ id: "1", title: "Weighing slugs", abstract }, "0");
  const others = ["Lichens on slate", "Moths by lamplight"].map((title, n) => ({ id: `${n}`, title, abstract }));
  const { paper, maybe } = judge(
    entry,
    others.map((other) => ({ ...other, authors: [] })),
  );
  assert.deepEqual([paper, maybe], [undefined, ["1"]]);
});
