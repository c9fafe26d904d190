import type { BuildResult, Reading, Source } from "../build/types.js";

export type { Reading, Settings, Source } from "../build/types.js";

/** All that a site is built from. */
export interface Order {
  files: Source[];
  toml: string;
  map: boolean;
}

/** What the preview runs on. */
export type Preview = NonNullable<BuildResult["inline"]>;

export interface Site {
  zip: Blob;
  html: Blob;
  preview: Preview;
}

/** The worker gets the builder's WebAssembly first. */
export type Request = ArrayBuffer | Order;

export type Reply = { reading: Reading } | { site: Site } | { failure: { message: string; columns?: string[] } };

/** A column's name, over all the files that have it. */
export interface Column {
  name: string;
  /** Its place on the page, which the owner's choices do not change. */
  group: "read" | "private" | "spare";
  /** The site's name for it, if it is published. */
  becomes?: string;
  /** The same without the owner's choices. */
  guess?: string;
  /** Why it is left out of some file, or would be but for the owner's choices. */
  reason?: string;
  /** Whether a tick must overrule that reason, and not only take back an earlier choice. */
  isHeldBack?: boolean;
  /** The files whose private values it publishes, because the settings ask for that. */
  exposedIn: string[];
  /** The files that it is left out of. */
  missingIn: string[];
}
