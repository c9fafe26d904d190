import type { Context, Info, Translate } from "../common/types.js";
import type { ReadingList } from "./reading-list/reading-list.js";
import type { Results } from "./results/results.js";
import type { Row } from "./results/row.js";
import type { searchOptions } from "./results/sources.js";

/** How a change enters the history. "return" also goes back to the reader's place in that list. */
export type Move = "push" | "replace" | "type" | "return";

export interface MapView {
  /** The papers of a state's `region`. */
  pointsIn(region: string): Promise<number[]>;
  show(options: Awaited<ReturnType<typeof searchOptions>>, signal: AbortSignal): Promise<void>;
}

/** The parts of the explorer. While it is being made, each may use only those above it. */
export interface App extends Context {
  t: Translate;
  list: ReadingList;
  /** False with `triage="off"`. */
  triaging: boolean;
  /** The collection, once it is known. */
  info?: Info;
  /** The ids of the papers that the reader's library has. */
  owned?: Set<string>;
  /** Says on a row whether it is one of them. */
  markOwned?: (row: Row) => void;
  /** Present on a site whose papers have slots, once its bundle has loaded. */
  programme?: ReturnType<typeof import("../programme/index.js").programme>;
  /** Runs something that the reader asked for, and offers it again if it fails. */
  attempt(action: () => unknown): void;
  /** Present once there is a list to keep safe. */
  safekeeping?: Record<"reflect" | "settle" | "askForPersistence", () => void>;
  nav: ReturnType<typeof import("./state/navigation.js").navigation>;
  results: Results;
  opener: ReturnType<typeof import("./results/opener.js").opener>;
  page: ReturnType<typeof import("./page.js").page>;
  triage: ReturnType<typeof import("./reading-list/triage.js").triage>;
  renderer: ReturnType<typeof import("./results/renderer.js").renderer>;
}
