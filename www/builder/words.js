// Counts and lists in the page's sentences.

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const quoted = (text) => `“${text}”`;

/** "A, B, and 3 more". @param {string[]} items */
export function listed(items, most = 5) {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return new Intl.ListFormat("en").format(shown);
}
