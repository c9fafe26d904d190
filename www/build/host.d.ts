/**
 * The system, as src/cli/system/hosted.rs calls it. Every method is synchronous. A failure is an Error with Node's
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
  announce(stage: "reading" | "indexing" | "writing", done: number, total: number): void;
}

/** The exports of src/builder.rs. */
export interface Glue {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  start(host: Host, panics: string[]): void;
  run(args: string[]): number;
  build(args: string[], receiver: Receiver): string;
  read(args: string[]): string;
  toToml(json: string): string;
}

export interface Receiver {
  wantsPreview: boolean;
  reading(json: string): void;
  preview(page: Uint8Array): void;
  file(name: string, bytes: Uint8Array): void;
}
