import type { Answer, Hit, Index, Info, Paper } from "../client/types.js";

export type { Answer, Hit, Index, Info, Paper };

/** What a result is drawn from: a hit, a whole paper, or a reading list's entry that matches none. */
export type Shown = Pick<Paper, "id" | "title" | "url" | "authors" | "keywords" | "fields"> &
  Partial<Pick<Hit, "titleDerived" | "titleMarks" | "snippet" | "match">> & {
    abstract?: string;
    shared?: string[];
    missing?: boolean;
  };

/** Interface strings by language. */
export type Strings = { en: Record<string, string>; zh: Record<string, string> };

export interface Translate {
  (key: string, values?: Record<string, string | number>): string;
  /** A field's name, as a reader should see it. */
  field(name: string): string;
}

/** What an element lends to the view that it shows. */
export interface Context {
  host: HTMLElement;
  root: ShadowRoot;
  /** Where the view draws. */
  frame: HTMLElement;
  /** Aborted when the view is taken down. */
  signal: AbortSignal;
  /** Outlives the view, so that a move or a change of language loses nothing. */
  memory: { query?: string; state?: unknown; list?: unknown };
  /** Opens the index on first use, and again after a failure. */
  connect(): Promise<Index>;
  /** A translator for the element's own strings and these. */
  translator(...strings: Strings[]): Translate;
  /** Tells a screen reader, once the text has stopped changing. */
  announce(text: string): void;
  /** Dispatches `papersift-NAME`; false when a listener cancelled it. */
  emit(name: string, detail: object): boolean;
  /** The search field, with its icon. */
  searchField(): { box: HTMLElement; input: HTMLInputElement };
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
}
