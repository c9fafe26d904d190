// The types of the npm package's "papersift/widget", which defines the two elements.
import type { Filters, Paper } from "./client/types.js";

export interface PapersiftElement extends HTMLElement {
  /** The site's folder. */
  src: string;
  /** How much of the index is fetched ahead of the keys. */
  preload: "auto" | "none" | "all";
  /** Setting it searches. */
  query: string;
  /** Interface strings, in place of the built-in ones. */
  strings: Record<string, string>;
  /** Only these papers are listed, whatever the reader chooses. */
  filters: Filters;
  /** A field, after "-" for descending. */
  sort: string;
  /** For the explorer: the field whose values are the headings. */
  group: string;
  /** For the explorer: "off" leaves out stars, notes and the reading list. */
  triage: "" | "on" | "off";
  /** For the box: the address of the page that "See all" leads to. */
  explorer: string;
}

/** What JSX takes on either element. */
export interface PapersiftAttributes extends Partial<Pick<PapersiftElement, "src" | "preload" | "query" | "sort">> {
  /** JSON where the markup is rendered on a server, or by React 18. */
  filters?: Filters | string;
  strings?: Record<string, string> | string;
  key?: string | number;
  ref?: { current: PapersiftElement | null } | ((element: PapersiftElement | null) => void) | null;
  id?: string;
  class?: string;
  className?: string;
  style?: object | string;
  lang?: string;
  hidden?: boolean;
  slot?: string;
  /** Shown until the script has run. */
  children?: unknown;
  placeholder?: string;
  shortcut?: boolean | "";
  theme?: "light" | "dark" | "system";
  "url-state"?: "on" | "off";
  "onpapersift-query"?(event: GlobalEventHandlersEventMap["papersift-query"]): void;
  "onpapersift-select"?(event: GlobalEventHandlersEventMap["papersift-select"]): void;
}

export interface PaperSearchAttributes extends PapersiftAttributes {
  explorer?: string;
}

export interface PaperExplorerAttributes extends PapersiftAttributes {
  heading?: string;
  list?: string;
  group?: string;
  triage?: "on" | "off";
}

interface JsxElements {
  "paper-search": PaperSearchAttributes;
  "paper-explorer": PaperExplorerAttributes;
}

// TypeScript passes over those of these modules that a project lacks, so nothing above may be taken from them.
declare module "react" {
  namespace JSX {
    interface IntrinsicElements extends JsxElements {}
  }
}

declare module "preact" {
  namespace JSX {
    interface IntrinsicElements extends JsxElements {}
  }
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
