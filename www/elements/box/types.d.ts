import type { Context } from "../../common/types.js";

/** What the layers of the box share. Each of those below knows only the ones before it. */
export interface Parts extends Context {
  input: HTMLInputElement;
  /** The box is in a dialog of its own. */
  isModal: boolean;
  list: import("./hit-list.js").HitList;
  history: ReturnType<typeof import("./history.js").boxHistory>;
  suggestions: ReturnType<Context["suggestionBar"]>;
}

export type Panel = ReturnType<typeof import("./panel.js").boxPanel>;
export type Searches = ReturnType<typeof import("./searches.js").searches>;
export type Opener = ReturnType<typeof import("./opener.js").opener>;
