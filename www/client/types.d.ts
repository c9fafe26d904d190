/** Highlighted stretches of a text, as start and end in UTF-16 units. */
export type Marks = [number, number][];

export type FieldValue = string | number | boolean;

/** Numbers with both ends included. */
export interface Range {
  min?: number;
  max?: number;
}

/** One value or range, or any of several. */
export type Choice = FieldValue | Range | (FieldValue | Range)[];

/** What a paper must have, or with `not` what it must not. */
export type Filter = Choice | (Range & { not: Choice });

export type Filters = Record<string, Filter | null | undefined>;

/** What is fetched before a search needs it: what the next keys will probably need, nothing, or the whole index. */
export type Preload = "auto" | "none" | "all";

export interface OpenOptions {
  /** `"auto"` unless given, and `"none"` for a visitor who has asked to save data. */
  preload?: Preload;
  signal?: AbortSignal;
}

export interface PageOptions {
  /** 10 unless given. */
  limit?: number;
  offset?: number;
  signal?: AbortSignal;
}

export interface SearchOptions extends PageOptions {
  /** Correct misspelt words. On unless `false`. */
  correct?: boolean;
  filters?: Filters;
  /** The fields whose values are to be counted. */
  facets?: string[];
  /** In place of relevance. Without an `order`, numbers descend and text ascends. */
  sort?: { by: string; order?: "asc" | "desc" };
  /** Gets the hits' titles as soon as they are known: once and before the answer, if there are hits. */
  onPreview?: (preview: Preview) => void;
  /** List the papers that `total` counts, by their place in the input. */
  points?: boolean;
  /** Only these papers, by their place in the input. */
  within?: number[];
  /** Only these papers, by id. Unknown ones are ignored. A site of format 1 or 2 ignores the option. */
  among?: string[];
}

export type SuggestOptions = Pick<SearchOptions, "limit" | "signal" | "correct" | "filters" | "within" | "among">;

/** A site of format 1 or 2 ignores `facets`, `points`, `among`, `texts` and `unlike`. */
export interface SimilarOptions
  extends PageOptions, Pick<SearchOptions, "filters" | "facets" | "points" | "within" | "among"> {
  /** Works that the collection need not have: each a title, and on further lines its abstract if there is one. */
  texts?: string[];
  /** The ids of papers to rank away from. They are no hits. */
  unlike?: string[];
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
  /** For each keyword, if they have a word of the query that the title and the abstract lack. */
  keywordMarks?: Marks[];
  snippet: { text: string; marks: Marks };
  /** From `similar`: the words and phrases that it shares with the papers and texts that it is near. */
  shared?: string[];
  /** From `similar`: up to three of those, the nearest first. A string is an id, and a number a place in `texts`. */
  near?: (string | number)[];
}

export interface Answer {
  /** The papers that hold every word; for prose, any word. */
  total: number;
  /** Further hits follow this page. */
  more: boolean;
  corrections: { from: string; to: string }[];
  /** Real words that the collection lacks, each with a word of its own that is spelt alike. They are not applied. */
  suggestions?: { from: string; to: string }[];
  /** Words that no paper has, each with the collection's nearest words. Only an index built with a model gives any. */
  expansions?: { from: string; to: string }[];
  /** The text was taken for prose, and ranked by relevance alone. */
  prose?: boolean;
  /** For prose: how many of the first hits are about its subject. A sorted answer lists only those. */
  relevant?: number;
  /** The names before a colon that are no field's, and so were searched as words. */
  unknownFields?: string[];
  /** What was left out of a query that was too long: its end, and of prose the words that counted least. */
  omitted?: string;
  /** Where `total` is 0: the syntax that may have ruled the papers out, as it was typed. */
  clauses?: { text: string; kind: "phrase" | "exclusion" | "field" }[];
  /** Where `total` is 0: all in the query that may be why. It is lifted when `instead` replaces `start` to `end`. */
  causes?: Cause[];
  facets: Record<string, { value: string | number; count: number }[]>;
  hits: Hit[];
  /** With the option `points`. */
  points?: number[];
}

export interface Cause {
  text: string;
  /** `"script"` is an absent word, or prose, in a script that no paper is written in. */
  kind: "phrase" | "exclusion" | "field" | "unknown" | "word" | "absent" | "script";
  start: number;
  end: number;
  instead: string;
}

/** An answer whose snippets may still be on their way. */
export interface Preview extends Omit<Answer, "hits"> {
  hits: Pick<Hit, "title" | "titleDerived" | "titleMarks" | "match">[];
}

/** An author, a keyword or a facet's value that begins as a query ends. */
export interface Completion {
  field: string;
  value: string;
  /** The `total` that choosing it gives: of `query`, or of `rest` with the value added to its field's filter. */
  count: number;
  /** Where the words that it completes begin in the query. */
  start: number;
  /** The query before those words. */
  rest: string;
  /** That, and a clause that asks for the value. */
  query: string;
}

export interface Field {
  name: string;
  kind: "text" | "number";
  /** The explorer offers it as a facet. */
  facet: boolean;
  /** False on numbers that measure nothing, such as an issue's. */
  metric?: false;
  /** How many different values it has. */
  values: number;
  /** How many papers have one. A site of format 1 does not say. */
  papers?: number;
  min?: number;
  max?: number;
}

/** A CSL-JSON item, without the abstract and the keywords. */
export interface Reference {
  id: string;
  type: string;
  title: string;
  [variable: string]: any;
}

export interface Info {
  name: string | null;
  papers: number;
  format: number;
  map: boolean;
  /** Present if some paper has a bibliographic record. A site of format 1 or 2 does not say. */
  references?: true;
  display: {
    fields: string[] | null;
    links: string[] | null;
    labels?: Record<string, string>;
    bold?: string[];
    noun?: string;
    cite?: boolean;
  };
  /** The plain list and the folder of the papers' pages, relative to the site, if it was built with `--pages`. */
  pages?: { list: string; base: string };
  /** Papers have `fields.slots`. */
  programme?: { days: string[]; timed: boolean; zoned: boolean };
  /** The site was built with `--offline`. */
  offline?: true;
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
  /** The address of the build's folder, which changes when the site does. @internal */
  readonly build: string;
  search(query: string, options?: SearchOptions): Promise<Answer>;
  /** Whole papers in the order asked, with `null` for an unknown id. With a `query`, they carry its marks. */
  get(ids: string[], options?: { query?: string; signal?: AbortSignal }): Promise<(Paper | null)[]>;
  /** Each paper's bibliographic record, or `null` for an unknown id and where the input had no more than `get` gives. */
  references(ids: string[], options?: { signal?: AbortSignal }): Promise<(Reference | null)[]>;
  /** All other papers that have something in common with these, the most alike first. */
  similar(ids: string | string[], options?: SimilarOptions): Promise<Answer>;
  /**
   * For each whole title, DOI, arXiv id or address, the id of the paper that has it, or `null`. Case, accents and
   * punctuation do not count. A site of format 1 or 2 gives only `null`.
   */
  identify(texts: string[], options?: { signal?: AbortSignal }): Promise<(string | null)[]>;
  suggest(text: string, options?: SuggestOptions): Promise<Completion[]>;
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
