// <paper-search>: an ARIA combobox whose options are the hits. This file puts its parts together.

import { adoptStyles, fill, set } from "../../common/dom.js";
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
  const { host, root, frame, signal } = context;
  const { box, input } = context.searchField();
  const list = new HitList(context.translator(), input, (option, event) => opening.choose(option, event));
  const history = boxHistory(host, signal, (open) => toggle(open));
  const suggestions = context.suggestionBar(({ query }) => search.revise(query));
  const parts = { ...context, input, list, history, suggestions };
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
  set(frame, {
    onpointerenter: warmUp,
    // When it is the window that loses focus, to a hit's new tab, the field keeps its own.
    onfocusout: (event) => frame.contains(event.relatedTarget) || root.activeElement || toggle(false),
  });
  addEventListener("pointerdown", (event) => event.composedPath().includes(host) || (panel.wanted && toggle(false)), {
    signal,
  });

  const saved = history.read();
  adoptStyles(root, styles);
  panel.reflect();
  fill(frame, box, panel.element);
  input.value = context.memory.query ?? saved.query ?? host.getAttribute("query") ?? "";
  if (input.value) search.start();
  if (input.value && saved.open) {
    toggle(true);
    // On a phone, focus would raise the keyboard over the hits.
    if (!history.isPhone()) input.focus({ preventScroll: true });
  }
  return search.setQuery;
}
