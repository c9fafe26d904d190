/**
 * The system, as src/system/hosted.rs calls it. Every method is synchronous. A failure is an Error with Node's
 * `code`, whose message leaves out the path.
 */
export interface Host {
  isWindows: boolean;
  /** Stdout is a terminal that shows bold text. */
  showsStyles: boolean;
  entry(path: string, followLink: boolean): "file" | "folder" | "other";
  list(folder: string): string[];
  /** Without a path, standard input. More than `limit` bytes are `EFBIG`. */
  read(path: string | undefined, limit: number): Uint8Array;
  realPath(path: string): string;
  /** `bytes` is a view of the module's memory, which is good until this returns. */
  write(path: string, bytes: Uint8Array): void;
  makeFolder(path: string): void;
  remove(path: string, what: "file" | "empty folder" | "tree"): void;
  rename(from: string, to: string): void;
  tryLock(name: string): boolean;
  /** Does nothing if no lock is held. */
  unlock(): void;
  sleep(ms: number): void;
  print(stream: 1 | 2, line: string): void;
  /** For a terminal, until the next line is printed. */
  showStatus(text: string): void;
}

/** A file, a folder or a path, as src/builder/inputs.rs reads it. */
export interface Given {
  name: string;
  isPath?: boolean;
  bytes?: Uint8Array;
  files?: Given[];
}

/** The exports of src/builder/, and the command. */
export interface Glue {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  start(host: Host | undefined, panics: string[]): void;
  run(args: string[]): number;
  build(files: Given[], settings: Given | undefined, options: string, receiver: Receiver): string;
  read(files: Given[], settings: Given | undefined): string;
  patternOf(pieces: string): string;
  toToml(json: string): string;
}

export interface Receiver {
  progress(stage: "reading" | "indexing" | "writing", done: number, total: number): void;
  reading(json: string): void;
  preview(page: Uint8Array, heading: string, lang: string, wasm: Uint8Array, worker: string): void;
  file(name: string, bytes: Uint8Array): void;
}
