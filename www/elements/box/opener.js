// Opening a hit: by its link, through the page's listener, or inside the panel.

import { isModified } from "../../common/keyboard.js";
import { details } from "../details.js";

/** @import { Option } from "./hit-list.js" */
/** @import { Panel, Parts, Searches } from "./types.js" */

/** @param {Parts} parts @param {Panel} panel @param {Searches} search */
export function opener(parts, panel, search) {
  const { input, list, history, emit } = parts;

  /**
   * Tells the page, and gives whether it lets the hit open. About another tab it has no say.
   * @param {Option} option
   * @param {boolean} elsewhere
   */
  function select(option, elsewhere) {
    const rank = list.options.indexOf(option) + 1;
    return emit("select", { paper: option.hit, query: panel.query, rank }, !elsewhere);
  }

  /** Opens a hit as a click would. @param {Option | undefined} option @param {boolean} elsewhere in a new tab */
  function open(option, elsewhere) {
    const href = option?.element.href;
    if (href && elsewhere && select(option, true)) window.open(href, "_blank", "noopener");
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
      const [[paper], { paperView }] = await Promise.all([index.get([id], { query: input.value, signal }), details()]);
      signal.throwIfAborted();
      if (!paper) return search.start();
      const article = paperView(parts, index.info, paper, closePaper);
      panel.showPaper(article, id);
      article.focus();
    });
    panel.reflect("opening");
  }

  function closePaper() {
    if (!panel.results.hidden) return;
    panel.showPaper();
    list.returnTo();
  }

  /** A link is left to the browser. @param {Option} option @param {MouseEvent} event */
  function choose(option, event) {
    const { hit, element } = option;
    if (!hit) return (event.preventDefault(), openOnceAnswered(option, isModified(event)));
    history.save(input.value, true);
    history.write({ place: list.leaveAt(option) });
    if (!select(option, !!element.href && (isModified(event) || event.altKey))) {
      event.preventDefault();
      search.toggle(false);
    } else if (!element.href) {
      openInPlace(hit.id);
    }
  }

  return { open, openOnceAnswered, openInPlace, closePaper, choose };
}
