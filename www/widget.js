// Registers <paper-search> and <paper-explorer>. Without a DOM, importing this does nothing.

import { defineElement } from "./elements/element.js";
import { explorerShell } from "./elements/explorer-shell.js";
import { searchBox } from "./elements/box/search-box.js";

if (globalThis.customElements) {
  defineElement("paper-search", searchBox);
  defineElement("paper-explorer", explorerShell);
}
