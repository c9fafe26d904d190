// The types of `papersift/build`.
import type { BuildOptions as InMemory, BuildResult, Source } from "./build/types.js";

export type {
  BuildError,
  BuildResult,
  Column,
  Progress,
  Reading,
  Report,
  Role,
  Row,
  Section,
  Settings,
  Source,
} from "./build/types.js";

export interface BuildOptions extends Omit<InMemory, "files" | "config"> {
  /** Paths of files and folders, patterns such as `*.bib`, and files in memory. */
  files?: (string | URL | Source)[];
  /** The settings, their text, or the path of their file. Without them, they are looked for as by the command. */
  config?: InMemory["config"] | string | URL;
  /** The folder to write, as by the command. Without it, the site is only returned. */
  out?: string | URL;
}

/** `papersift build`, in Node. It prints nothing, holds its thread while it works, and rejects with a `BuildError`. */
export function build(options: BuildOptions): Promise<BuildResult>;
