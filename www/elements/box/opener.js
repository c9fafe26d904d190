// Opening a hit: by its link, through the page's listener, or inside the panel.

import { safeUrl } from "../../common/links.js";
import { paperView } from "./paper-view.js";

/** @import { Option } from "./hit-list.js" */
/** @import { Panel, Parts, Searches } from "./types.js" */

/** Whether the reader asks for another tab or window. @param {MouseEvent | KeyboardEvent} event */
export const isModified = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

/** @param {Parts} parts @param {Panel} panel @param {Searches} search */
export function opener({ input, list, history, emit, translator }, panel, search) {
  /** Opens a hit as a click would. @param {Option | undefined} option @param {boolean} elsewhere in a new tab */
  function open(option, elsewhere) {
    const href = safeUrl(option?.hit?.url);
    if (href && elsewhere) window.open(href, "_blank", "noopener");
    else option?.element.click();
  }

  /** @param {Option | undefined} option by default the best @param {boolean} elsewhere */
  function openOnceAnswered(option, elsewhere) {
    search.retry?.();
    search.awaited = () => open(option ? list.find(option) : list.options[0], elsewhere);
    panel.reflect("opening");
  }

  /** @param {string} id */
  function openInPlace(id) {
    search.attempt(async (index, signal) => {
      const [paper] = await index.get([id], { query: input.value, signal });
      signal.throwIfAborted();
      if (!paper) return search.start();
      const article = paperView(translator(), index.info, paper, () => panel.showPaper());
      panel.showPaper(article);
      article.focus();
    });
    panel.reflect("opening");
  }

  /** A link is left to the browser. With a modifier key, the page has no say. @param {Option} option @param {MouseEvent} event */
  function choose(option, event) {
    const { hit } = option;
    if (!hit) return openOnceAnswered(option, isModified(event));
    const linked = safeUrl(hit.url);
    if (linked && (isModified(event) || event.altKey)) return;
    history.save(input.value, true);
    if (!emit("select", { paper: hit })) {
      event.preventDefault();
      search.toggle(false);
    } else if (!linked) {
      openInPlace(hit.id);
    }
  }

  return { open, openOnceAnswered, choose };
}
