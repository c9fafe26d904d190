// The parts of Citation.js that only parse. Its entry points would bring code that fetches, and much else.

declare module "@citation-js/plugin-bibtex/lib-mjs/input/file.js" {
  export function parse(text: string): { type: string; properties: Record<string, string | number> }[];
}

declare module "@citation-js/plugin-bibtex/lib-mjs/input/value.js" {
  /** TeX to text, with HTML for its formatting. */
  export function parse(text: string, field: string): string;
}

declare module "@citation-js/plugin-ris/lib-mjs/ris.js" {
  export function parse(text: string): Record<string, string | string[]>[];
}

declare module "@citation-js/core/lib-mjs/util/grammar.js" {
  export const Grammar: unknown;
}
