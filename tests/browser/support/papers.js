// A made-up list for tests that care about delivery and not about ranking.

export const TOPICS = ["glacier", "protein", "volcano", "orchard", "lantern", "harbour"];

/**
 * `count` papers with ids such as "first-7", which take turns among the topics. The filler makes a split site of
 * them many files, so that each topic needs its own.
 */
export function madeUpPapers(edition = "first", count = 120) {
  let seed = edition.length;
  const letter = () => "bcdfghjkmnpqrstvwxz"[(seed = (seed * 48271) % 2147483647) % 19];
  const filler = () => Array.from({ length: 60 }, () => Array.from({ length: 6 }, letter).join("")).join(" ");
  return Array.from({ length: count }, (_, n) => ({
    id: `${edition}-${n}`,
    title: `The ${edition} ${TOPICS[n % TOPICS.length]} survey, part ${n}`,
    abstract: `We measure one ${TOPICS[n % TOPICS.length]} closely. ${filler()}`,
    authors: [`Author ${n % 7}`],
    url: `papers/${n}.html`,
    year: 2024 + (n % 3),
    decision: n % 5 ? "Poster" : "Oral",
  }));
}
