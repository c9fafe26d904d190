/// <reference lib="es2024.collection" />
import type { Answer, Completion, Filters, Hit, Index, Info, Paper, Preview, SuggestOptions } from "../client/types.js";

export type { Answer, Completion, Hit, Index, Info, Paper, Preview, SuggestOptions };

/** A hit before its record has arrived. */
export type PreviewHit = Preview["hits"][number];

/** An answer, as far as the search for its causes needs to know it. */
export type Outcome = Pick<Answer, "causes" | "total" | "omitted"> & { hits: unknown[] };

/** A search, as far as the search for its causes needs to know it. */
export interface Trial {
  q: string;
}

/** Something that every hit must satisfy: a filter, a phrase, an exclusion. */
export interface Constraint {
  /** Names it as the cause of an empty answer. */
  text: string;
  /** The label of the button that lifts it. */
  action: string;
  /** What the engine calls it, if it is part of the query. */
  kind?: string;
  lift(trial: any): any;
}

/** What a result is drawn from: a hit, a whole paper, or a reading list's entry that matches none. */
export type Shown = Pick<Paper, "id" | "title" | "url" | "authors" | "keywords" | "fields"> &
  Partial<Pick<Hit, "titleDerived" | "titleMarks" | "keywordMarks" | "snippet" | "match">> & {
    abstract?: string;
    shared?: string[];
    missing?: boolean;
    /** Of its group, in a grouped list. */
    heading?: string;
    /** Drawn from a reading list's entry alone. */
    stored?: boolean;
    /** Lines about it, such as why it is listed. */
    remarks?: HTMLElement[];
  };

/** Interface strings by language. */
export type Strings = { en: Record<string, string>; zh: Record<string, string> };

export interface Translate {
  (key: string, values?: Record<string, string | number>): string;
  /** A field's name, as a reader should see it. */
  field(name: string): string;
}

export type Design = ReturnType<typeof import("../template/index.js").design>;

/** What an element lends to the view that it shows. */
export interface Context {
  host: HTMLElement &
    Record<"sort" | "group" | "triage" | "explorer", string> & {
      filters: Filters;
      strings: Record<string, string>;
      preload: string;
      render?(hit: Shown, parts: object): Node | string | null | undefined;
    };
  root: ShadowRoot;
  /** Where the view draws. */
  frame: HTMLElement;
  /** Aborted when the view is taken down. */
  signal: AbortSignal;
  /** Outlives the view, so that a move or a change of language loses nothing. */
  memory: {
    query?: string;
    sort?: string;
    state?: unknown;
    list?: unknown;
    /** The index's word for its things. */
    noun?: string;
    /** The last query that the page was told the reader had settled on. */
    settled?: string;
    /** Opens the dialog that holds the field, if there is one. With `orClose`, an open one closes. */
    reveal?(orClose?: boolean): void;
  };
  /** Opens the index on first use, and again after a failure. */
  connect(): Promise<Index>;
  /** How to draw results, if the page has a <template> or `render`. It is there once `connect` has resolved. */
  design(): Design | undefined;
  /** The owner's filters. It throws if they cannot be read, since to list every paper would mislead. */
  scope(): Filters;
  /** A translator for the element's own strings and these. */
  translator(...strings: Strings[]): Translate;
  /** Tells a screen reader, once the text has stopped changing. */
  announce(text: string): void;
  /** Dispatches `papersift-NAME`; false when a listener cancelled it. */
  emit(name: string, detail: object, cancelable?: boolean): boolean;
  /** The search field, with its icon. */
  searchField(): { box: HTMLElement; input: HTMLInputElement };
  /** Buttons that complete what is being typed. */
  suggestionBar(choose: (completion: Completion) => void): {
    element: HTMLElement;
    clear(text?: string): void;
    offer(index: Index, text: string, options: SuggestOptions & { signal: AbortSignal }): Promise<void>;
  };
  /** Why an answer counts no papers: a line for each cause, with a button that lifts it. */
  explainEmpty<Search extends Trial>(
    answer: Outcome,
    search: {
      asked: Search;
      constraints?: Constraint[];
      probe(trial: Search): Promise<Answer>;
      run(trial: Search): void;
    },
  ): Promise<HTMLElement[]>;
  /** What went wrong, and a button to try again. */
  failure(error: unknown, retry: () => unknown): HTMLElement;
}

/** Draws an element's content, and returns the function that searches for a text. */
export type View = (context: Context) => (query: string) => void;

/** A line of a reading list. */
export interface Entry {
  id: string;
  title: string;
  mark?: "star" | "dismiss";
  note?: string;
  /** What tells its paper from others, and draws it when the site cannot be reached. */
  authors?: string[];
  url?: string | null;
  slots?: unknown[];
  print?: string;
  /** The build of the site against which it was last checked. */
  build?: string;
  /** Present if no paper of that build is surely it: the ids of those that may be. */
  maybe?: string[];
  /** The titles of papers that the reader has said it is not. */
  refused?: string[];
}
