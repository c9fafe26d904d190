// Calling the things by the owner's word for them.

/** A build writes its `[display] noun` here, because the box is drawn before any index is fetched. */
export const SITE_NOUN = "__PAPERSIFT_NOUN__";

/**
 * A built-in text with another word for "paper". DisplayConfig::nouns reads the setting in the same way.
 * @param {string} text
 * @param {string} noun "posts", "thesis/theses", or in Chinese a measure word and the noun: "场/报告"
 */
export function renamed(text, noun) {
  if (!noun || noun.startsWith("__")) return text;
  const [many, first] = noun.split("/").reverse();
  const one = first ?? many.replace(/ies$/, "y").replace(/s$/, "");
  return text.replace(/(?<!\{)\b(a )?(p)aper(s)?\b|(篇)?论文/gi, (_, article, initial, plural, measure) => {
    if (!initial) return (measure ? (first ?? "条") : "") + many;
    const word = plural ? many : one;
    if (article) return article[0] + (/^[aeio]/i.test(word) ? "n " : " ") + word;
    return initial === "P" ? word[0].toUpperCase() + word.slice(1) : word;
  });
}
