import type { BuildError, BuildResult, Reading, Source } from "../build/types.js";

export type { Piece, Reading, Row, Settings, Source } from "../build/types.js";

/** All that a site is built from. */
export interface Order {
  files: Source[];
  toml: string;
  maxFiles: number;
  /** Goes into the zip. */
  readme: string;
}

/** What the preview runs on. */
export type Preview = NonNullable<BuildResult["inline"]>;

export interface Site {
  zip: Blob;
  html: Blob;
  preview: Preview;
}

/** The worker's jobs, by name. */
export type Jobs = typeof import("./worker.js").JOBS;

/** The worker gets the builder's WebAssembly first. */
export type Request = ArrayBuffer | { job: keyof Jobs; input: any };

export type Reply =
  { reading: Reading } | { result: any } | { failure: Pick<BuildError, "code" | "message" | "file" | "columns"> };

/** A column's name, over all the files that have it. */
export interface Column {
  name: string;
  /** Its place on the page, which the owner's choices do not change. */
  group: "read" | "unknown" | "private" | "spare";
  /** One of `ROLES`, or empty for any other field. Absent if it is not published. */
  role?: string;
  /** The site's name for it, if it is published. */
  becomes?: string;
  /** The same without the owner's choices. */
  guess?: string;
  /** Why it is left out of some file, or would be but for the owner's choices. */
  reason?: string;
  /** Whether a tick must overrule that reason, and not only take back an earlier choice. */
  isHeldBack?: boolean;
  /** How many rows have each value. */
  values: Map<string, number>;
  /** Those are only its first values. */
  hasMore?: boolean;
  /** The files that keep it private unless the settings say otherwise. */
  privateIn: string[];
  /** The files whose private values it publishes, because the settings ask for that. */
  exposedIn: string[];
  /** The files that it is left out of. */
  missingIn: string[];
}

/** Something that goes out only after a second yes. */
export interface Risk {
  /** What it is, after "Publish". */
  name: string;
  why: string;
  /** Each file that it is in, and what it is there. */
  places: [file: string, what: string][];
}
