/** Highlighted stretches of a text, as start and end in UTF-16 units. */
export type Marks = [number, number][];

export type FieldValue = string | number | boolean;

/** One value, any of several, or a range of numbers with both ends included. */
export type Filter = FieldValue | FieldValue[] | { min?: number; max?: number };

export interface PageOptions {
  /** 10 unless given. */
  limit?: number;
  offset?: number;
  signal?: AbortSignal;
}

export interface SearchOptions extends PageOptions {
  /** Correct misspelt words. On unless `false`. */
  correct?: boolean;
  filters?: Record<string, Filter | null | undefined>;
  /** The fields whose values are to be counted. */
  facets?: string[];
  /** In place of relevance. Without an `order`, numbers descend and text ascends. */
  sort?: { by: string; order?: "asc" | "desc" };
  /** @internal For the map: list the points of the papers that `total` counts. */
  points?: boolean;
  /** @internal For the map: only the papers at these points. */
  within?: number[];
}

interface Summary {
  id: string;
  title: string;
  /** The input had no title, and this one was taken from the abstract. */
  titleDerived: boolean;
  url: string | null;
  authors: string[];
  keywords: string[];
  fields: Record<string, unknown>;
}

export interface Paper extends Summary {
  abstract: string;
  /** Present when `get` was given a query. */
  titleMarks?: Marks;
  abstractMarks?: Marks;
}

export interface Hit extends Summary {
  /** Comparable within one answer only. */
  score: number;
  /** It holds every word, some of them, or none but is on the topic. */
  match: "all" | "some" | "related";
  titleMarks: Marks;
  snippet: { text: string; marks: Marks };
  /** From `similar`: the telling words that it shares with the papers asked about. */
  shared?: string[];
}

export interface Answer {
  /** The papers that hold every word; for long text, any word. */
  total: number;
  /** Further hits follow this page. */
  more: boolean;
  corrections: { from: string; to: string }[];
  facets: Record<string, { value: string | number; count: number }[]>;
  hits: Hit[];
  /** @internal */
  points?: number[];
}

export interface Field {
  name: string;
  kind: "text" | "number";
  /** The explorer offers it as a facet. */
  facet: boolean;
  /** How many different values it has. */
  values: number;
  min?: number;
  max?: number;
}

export interface Info {
  name: string | null;
  papers: number;
  format: number;
  map: boolean;
  display: { fields: string[] | null; links: string[] | null };
  /** Those that can filter, sort and be counted. */
  fields: Field[];
}

/** @internal */
export interface MapData {
  x: number[];
  y: number[];
  labels: { text: string; x: number; y: number; level: number; size: number }[];
  colour: { values: string[]; of: number[] } | null;
}

export interface Index {
  /** Replaced when the site is redeployed under an open page. */
  readonly info: Info;
  search(query: string, options?: SearchOptions): Promise<Answer>;
  /** Whole papers in the order asked, with `null` for an unknown id. With a `query`, they carry its marks. */
  get(ids: string[], options?: { query?: string; signal?: AbortSignal }): Promise<(Paper | null)[]>;
  similar(ids: string | string[], options?: PageOptions): Promise<Answer>;
  /** @internal */
  map(options?: { colour?: string; signal?: AbortSignal }): Promise<MapData>;
  /** Ends the worker. Calls under way, and all later ones, reject. */
  close(): void;
}

export type ErrorCode = "network" | "damaged" | "csp" | "file" | "format" | "request" | "closed";

/** What `open` and every call reject with, unless they were aborted. */
export interface SearchError extends Error {
  code: ErrorCode;
}
