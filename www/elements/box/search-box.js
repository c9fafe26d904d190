// <paper-search>: an ARIA combobox whose options are the hits. This file puts its parts together.

import { adoptStyles, fill, set } from "../../common/dom.js";
import { load } from "../../common/load.js";
import { boxHistory } from "./history.js";
import { HitList } from "./hit-list.js";
import { listenToKeys } from "./keys.js";
import { opener } from "./opener.js";
import { boxPanel } from "./panel.js";
import styles from "./search-box.css";
import { searches } from "./searches.js";

/** @import { View } from "../../common/types.js" */

/** @type {View} */
export function searchBox(context) {
  const { host, root, frame, signal, memory } = context;
  const { box, input } = context.searchField();
  const list = new HitList(context.translator(), input, (option, event) => opening.choose(option, event));
  const history = boxHistory(host, signal, ({ open, paper }) => {
    toggle(!!open);
    if (open && paper) opening.openInPlace(paper);
    else opening.closePaper();
  });
  const suggestions = context.suggestionBar(({ query }) => search.revise(query));
  const isModal = host.hasAttribute("dialog");
  const parts = { ...context, isModal, input, list, history, suggestions };
  const panel = boxPanel(parts, box);
  const search = searches(parts, panel);
  const opening = opener(parts, panel, search);
  const { toggle } = search;
  const warmUp = () => context.connect().catch(() => {});

  listenToKeys(parts, panel, search, opening);
  set(input, {
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": list.element.id,
    onclick: () => toggle(true),
    oninput() {
      panel.wanted = true;
      search.start();
    },
    onfocus() {
      warmUp();
      toggle(true);
    },
  });
  list.element.onscroll = () => {
    const { scrollTop, clientHeight, scrollHeight } = list.element;
    if (!search.retry && scrollTop + 2 * clientHeight > scrollHeight) search.loadMore();
  };
  // A dialog would change its size under the pointer.
  const leave = () => panel.isInline || !panel.wanted || toggle(false);
  set(frame, {
    onpointerenter: warmUp,
    // When it is the window that loses focus, to a hit's new tab, the field keeps its own.
    onfocusout: (event) => frame.contains(event.relatedTarget) || root.activeElement || leave(),
  });
  addEventListener("pointerdown", (event) => event.composedPath().includes(host) || leave(), { signal });

  const saved = history.read();
  adoptStyles(root, styles);
  panel.reflect();
  input.value = memory.query ?? saved.query ?? host.getAttribute("query") ?? "";
  memory.settled ??= input.value.trim();
  memory.reveal = isModal ? (orClose) => toggle(!(orClose && panel.wanted)) : undefined;

  /** Takes up where the reader left off. */
  function resume() {
    const isLeftOpen = saved.open && input.value;
    const { place, paper } = isLeftOpen && input.value === saved.query ? saved : {};
    if (input.value) search.start(place);
    if (paper) search.awaited = () => opening.openInPlace(paper);
    if (isLeftOpen || panel.wanted) toggle(true);
    if (!isLeftOpen) return;
    // On a phone, focus would raise the keyboard over the hits.
    if (history.isPhone()) input.blur();
    else input.focus({ preventScroll: true });
  }

  async function showButton() {
    const bundle = await load(() => import("papersift-dialog"), "dialog.js").catch(() => {});
    if (signal.aborted) return;
    if (bundle) bundle.inDialog(parts, box, panel, toggle);
    // The search still works, in the page.
    else fill(frame, box, panel.element);
    resume();
  }

  if (isModal) showButton();
  else (fill(frame, box, panel.element), resume());
  return search.setQuery;
}
