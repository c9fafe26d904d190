import type { Context, Info, Shown, Translate } from "../common/types.js";
import type { page } from "./page.js";
import type { ReadingList } from "./reading-list/reading-list.js";
import type { Results } from "./results/results.js";
import type { Row } from "./results/row.js";
import type { searchOptions } from "./results/sources.js";
import type { State } from "./state/state.js";

/** How a change enters the history. "return" also goes back to the reader's place in that list. */
export type Move = "push" | "replace" | "type" | "return";

export interface MapView {
  /** The papers of a state's `region`. */
  pointsIn(region: string): Promise<number[]>;
  show(options: Awaited<ReturnType<typeof searchOptions>>, signal: AbortSignal): Promise<void>;
}

/** What the parts of the explorer know of each other. */
export interface App extends Context {
  t: Translate;
  state: State;
  list: ReadingList;
  /** False with `triage="off"`. */
  triaging: boolean;
  /** The papers of the owner's filters, and the build that they are of. */
  scoped?: { info: Info; points?: number[] };
  results: Results;
  page: ReturnType<typeof page>;
  sharing: ReturnType<typeof import("./reading-list/sharing.js").sharing>;
  triage: ReturnType<typeof import("./reading-list/triage.js").triage>;
  safekeeping: ReturnType<typeof import("./reading-list/safekeeping.js").safekeeping>;
  renderer: ReturnType<typeof import("./results/renderer.js").renderer>;
  places: ReturnType<typeof import("./state/places.js").places>;
  go(change: Partial<State>, how?: Move): void;
  searchFor(query: string, how?: Move): void;
  showView(view: string): void;
  showPaper(paper: Shown): void;
  toggle(row: Row): void;
  cite(row: Row): void;
  toggleHide(): void;
  /** Lists the same state again, and keeps the reader's place. */
  refresh(): void;
  /** Asks again, if the last request failed. */
  retry(): void;
  attempt(action: () => unknown): void;
  endTyping(): void;
  /** The query whose words are marked in an opened abstract. */
  highlighted(): string | undefined;
}
