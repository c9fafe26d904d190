// The types of the npm package's "papersift/widget", which defines the two elements.
import type { Filters, Hit, Paper } from "./client/types.js";

type Chosen = Pick<Paper, "id" | "title" | "url" | "authors" | "keywords" | "fields">;

/** Draws one result. In a preview, the hit has its title alone, and the other members are empty. */
export type Render = (
  hit: Chosen & Pick<Hit, "snippet"> & Partial<Pick<Hit, "titleMarks">>,
  parts: {
    /** These two have their `<mark>`s. */
    title: Node;
    snippet: Node | "";
    preview: boolean;
    /** Aborted when the drawing is taken away. */
    signal: AbortSignal;
  },
) => Node | string | null | undefined;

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
  triage: "" | "on" | "off" | "auto";
  /** For the box: the address of the page that "See all" leads to. */
  explorer: string;
  /** In place of a `<template>`. */
  render: Render | null | undefined;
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
  /** A `<template>`, and what is shown until the script has run. */
  children?: unknown;
  placeholder?: string;
  shortcut?: boolean | string;
  render?: Render;
  theme?: "light" | "dark" | "system";
  "url-state"?: "on" | "off";
  "onpapersift-query"?(event: GlobalEventHandlersEventMap["papersift-query"]): void;
  "onpapersift-settled"?(event: GlobalEventHandlersEventMap["papersift-settled"]): void;
  "onpapersift-select"?(event: GlobalEventHandlersEventMap["papersift-select"]): void;
}

export interface PaperSearchAttributes extends PapersiftAttributes {
  explorer?: string;
  dialog?: boolean | "";
}

export interface PaperExplorerAttributes extends PapersiftAttributes {
  heading?: string;
  list?: string;
  group?: string;
  triage?: "on" | "off" | "auto";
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
    "papersift-settled": CustomEvent<{ query: string; total: number }>;
    /** `rank` counts from 1. It is null for a paper that is not in the list, such as one picked on the map. */
    "papersift-select": CustomEvent<{ paper: Chosen; query: string; rank: number | null }>;
  }
}
