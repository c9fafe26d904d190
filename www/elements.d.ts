// The types of the npm package's "papersift/widget", which defines the two elements.
import type { Paper } from "./client/types.js";

export interface PapersiftElement extends HTMLElement {
  /** The site's folder. */
  src: string;
  /** How much of the index is fetched ahead of the keys. */
  preload: "auto" | "none" | "all";
  /** Setting it searches. */
  query: string;
  /** Interface strings, in place of the built-in ones. */
  strings: Record<string, string>;
}

declare global {
  interface HTMLElementTagNameMap {
    "paper-search": PapersiftElement;
    "paper-explorer": PapersiftElement;
  }

  interface GlobalEventHandlersEventMap {
    "papersift-query": CustomEvent<{ query: string; total: number }>;
    "papersift-select": CustomEvent<{ paper: Pick<Paper, "id" | "title" | "url" | "authors" | "keywords" | "fields"> }>;
  }
}
