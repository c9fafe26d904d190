/** A file that is not on a disk. Its extension hints at its format; without one, the content decides. */
export type Source =
  | { name: string; bytes: Uint8Array | ArrayBuffer }
  | { name: string; text: string }
  /** A folder, of which only the lists are read, as by the command. */
  | { name: string; files: Source[] };

/** `papersift.toml`, with its keys. */
export interface Settings {
  name?: string;
  lang?: string;
  input?: {
    /** From a role or a field's name to the column that holds it. `""` means that none does. */
    columns?: Record<string, string>;
    publish?: "all" | "known";
    /** One entry of a text or Markdown list, as in `"{authors}. {title}"`. */
    pattern?: string;
    keep?: string[];
    drop?: string[];
    rows?: Record<string, string | number | boolean | (string | number | boolean)[]>;
    format?: string;
    encoding?: string;
    separator?: string;
    decimal?: string;
    header_row?: number;
    sheet?: string;
    titles?: boolean;
    markup?: boolean;
    author_separator?: string;
    keyword_separator?: string;
    file_field?: string;
  };
  search?: { language?: string; stemming?: boolean; facets?: string[]; synonyms?: string[][] | string };
  display?: {
    fields?: string[];
    links?: string[];
    templates?: Record<string, string>;
    base_url?: string;
    labels?: Record<string, string>;
    bold?: string[];
    /** In place of "papers": `"posts"`, or `"thesis/theses"`. */
    noun?: string;
    cite?: boolean;
    /** As the options of these names. */
    map?: boolean;
    offline?: boolean;
  };
}

export interface Progress {
  stage: "reading" | "indexing" | "writing";
  /** Of the files. The other stages are announced once, with 0 of 0. */
  done: number;
  total: number;
}

/** The flags of `papersift build`. */
export interface BuildOptions {
  files?: Source[];
  /** Papers as objects, read as those of a JSON file are: private columns are left out here too. */
  records?: Iterable<object>;
  /** The settings, or the text of their file. Without them, a `papersift.toml` beside the first input is used. */
  config?: Settings | { toml: string };
  layout?: "auto" | "embedded" | "split";
  maxFiles?: number;
  singleFile?: boolean;
  map?: boolean;
  pages?: boolean;
  baseUrl?: string;
  strict?: boolean;
  /** Also return the site as one page, without indexing it twice. */
  preview?: boolean;
  onProgress?(progress: Progress): void;
  /** Called once the input is read, before it is indexed. If it has no papers, the build then fails. */
  onRead?(reading: Reading): void;
}

export type Role = "id" | "title" | "abstract" | "authors" | "keywords" | "url";

/** The rules that publish a column, those that leave it out as not needed, and those that guard what may be private. */
export type Rule =
  | ("wanted" | "known" | "unknown")
  | ("dropped" | "replaced" | "unnamed" | "bookkeeping")
  | ("hidden" | "not-public" | "email" | "contact" | "personal" | "committee" | "scores" | "local-file");

export interface Verdict {
  /** `null` if it is left out. */
  role: Role | "field" | null;
  /** The site's name for it, as the report words it. */
  becomes: string | null;
  rule: Rule;
  /** Why it is left out, in words. */
  leftOut: string | null;
  /** It is left out for privacy, and not as bookkeeping or by a setting. */
  private: boolean;
}

/** What became of one column of one file. */
export interface Column extends Verdict {
  file: string;
  /** The file's name for it, which is what the settings take. */
  name: string;
  /** What would become of it without the owner's choices of columns. */
  default: Verdict;
  /** The choices publish the column, or values in it, that would be left out as private. */
  exposes: boolean;
  /** Its first 50 values as `[input.rows]` takes them, each with the number of rows that have it. Private ones too. */
  values: [string, number][];
  /** Otherwise the counts are of its first rows only. */
  hasAllValues: boolean;
}

export interface RowVerdict {
  rule: "rejected" | "not-for-public" | "not-accepted" | "not-understood" | "not-chosen" | "empty" | "unread";
  why: string;
}

/** A row that is held back, or would be but for `[input.rows]`. */
export interface Row {
  file: string;
  place: { line?: number; row?: number; record?: number };
  title: string;
  heldBack: RowVerdict | null;
  default: RowVerdict | null;
  /** The column that holds it back by default, and its value there. */
  column: string | null;
  value: string | null;
}

/** What may be misread, or wrongly published. */
export interface Doubt {
  file: string;
  /** `undecided`: submissions go out that are not marked as accepted. The others are the audit's, and warnings too. */
  kind:
    | ("undecided" | "titles" | "abstracts" | "names" | "links" | "unlike-the-rest")
    | ("unused-names" | "unused-years" | "unused-links" | "lost-records");
  /** Of the first example. */
  place?: Row["place"];
  /** For the audit's: the share of the papers, some of them, and whether the file is a text and no table. */
  percent?: number;
  examples?: string[];
  isFreeText?: boolean;
  text: string;
}

/** A line of the report, and those that stand under it. */
export interface Section {
  kind: "file" | "columns" | "rows" | "note" | "merged" | "warning" | "example";
  text: string;
  details: Section[];
}

/** As `papersift build --json` prints it. */
export interface Report {
  papers: number;
  files: {
    name: string;
    format: string;
    papers: number;
    columns: { name: string; becomes: string }[];
    /** The columns that are not published, by reason. */
    leftOut: Record<string, string[]>;
    /** The columns and nested values that are published though nothing shows them to be public. */
    unknown: { name: string; sample: string }[];
    /** The records that are not published, by reason. */
    skipped: Record<string, { line?: number; row?: number; record?: number }[]>;
    notes: string[];
  }[];
  ignored: string[];
  merged: string[];
  notes: string[];
  warnings: string[];
  derivedTitles: number;
  /** The paper with the most fields, as the public will see it. */
  example: {
    id: string;
    title: string;
    titleDerived: boolean;
    abstract: string;
    authors: string[];
    keywords: string[];
    url: string | null;
    fields: Record<string, unknown>;
  };
  /** If it was written to a folder. */
  site?: { folder: string; files: number; bytes: number };
}

export interface Reading {
  /** The collection's: from the settings, or else the input's own. */
  name: string | null;
  report: Report;
  /** The report as `papersift build` prints it. */
  text: string;
  /** The same, line by line. */
  sections: Section[];
  columns: Column[];
  rows: Row[];
  doubts: Doubt[];
  /** The `papersift.toml` that was used, or `""`. With it, the command builds the same site from the same files. */
  toml: string;
}

export interface BuildResult extends Reading {
  /** By their paths in the site. */
  files: { name: string; bytes: Uint8Array<ArrayBuffer> }[];
  /** If it was asked for. */
  preview?: Uint8Array<ArrayBuffer>;
  /** With the preview: what its explorer runs on. */
  inline?: { heading: string; lang: string; wasm: Uint8Array<ArrayBuffer>; worker: string };
}

/** Its message is the command's. */
export interface BuildError extends Error {
  code: "input" | "usage" | "memory" | "internal";
  /** Where no column was taken for titles or abstracts: those to choose from. */
  columns?: string[];
  /** The file that has those columns. */
  file?: string;
}

/** A stretch of one entry of a text list. If it is marked, it has the name of its field. */
export interface Piece {
  text: string;
  name?: string;
}

/** Each call holds its thread until it is done, and leaves nothing behind. */
export interface Builder {
  build(options: BuildOptions): Promise<BuildResult>;
  /** Stops before indexing. */
  read(options: Pick<BuildOptions, "files" | "records" | "config">): Promise<Reading>;
  /** The `[input] pattern` that reads every entry like this one. */
  patternOf(entry: Piece[]): Promise<string>;
}
