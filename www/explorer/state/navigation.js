// The explorer's state, and every way in which it changes.

import { address, defaultsOf } from "./address.js";
import { places } from "./places.js";
import { changed, formatState, parseState } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { App, Move } from "../types.js" */

/** @param {App} app */
export function navigation(app) {
  const { host, signal, memory } = app;
  const history = address(host, signal, travel);
  const defaults = defaultsOf(host);
  const kept = /** @type {State | undefined} */ (memory.state);
  // A script may have set these since the last drawing, or while this bundle was on its way.
  const earlyQuery = memory.query === (kept?.aside ?? kept)?.q ? undefined : memory.query;
  const newSort = kept && memory.sort !== defaults.sort;
  memory.sort = defaults.sort;
  const visited = places(history.step, () => app.renderer.locate(), signal);
  let state = adopt(history.read() ?? kept ?? parseState("", defaults));

  /** @param {State} next */
  function adopt(next) {
    if (!app.triaging) next = changed(next, { hide: "", view: next.view === "map" ? "map" : "" });
    Object.assign(memory, { state: next, query: (next.aside ?? next).q });
    return next;
  }

  /** A change that needs no new results. @param {Partial<State>} change @param {"push" | "replace" | "type"} how */
  function amend(change, how) {
    visited.remember();
    state = adopt(changed(state, change));
    history.write(state, how);
  }

  /** @param {Partial<State>} change @param {Move} [how] */
  function go(change, how = "push") {
    amend({ paper: "", ...change }, how === "return" ? "push" : how);
    app.results.forgetDeferred();
    const place = how === "return" ? visited.inList(state) : undefined;
    app.renderer.render({ place, rewind: true, typed: how === "type" });
  }

  /** After Back or Forward. @param {State} next */
  function travel(next) {
    // The step was the page's own, such as to a fragment.
    if (formatState(next) === formatState(state) && next.view !== "shared") return;
    state = adopt(next);
    app.results.forgetDeferred();
    app.renderer.render({ place: visited.atStep(state), rewind: true });
  }

  /** @param {string} q @param {Move} [how] */
  function searchFor(q, how) {
    go({ q, exact: "", similar: "", view: state.view === "map" ? "map" : "" }, how);
  }

  return {
    get state() {
      return state;
    },
    amend,
    go,
    searchFor,
    endTyping: history.endTyping,
    rememberPlace: visited.remember,

    /** Shows the first state. */
    start() {
      if (newSort) amend({ sort: defaults.sort }, "replace");
      if (earlyQuery !== undefined) searchFor(earlyQuery, "replace");
      else app.renderer.render({ place: visited.atStep(state) });
    },
  };
}
