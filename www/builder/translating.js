// Putting index.html into the page's language, before any other module adds to it.

import { set } from "../common/dom.js";
import { part } from "./parts.js";
import { language, t } from "./words.js";

if (language === "zh") {
  document.documentElement.lang = language;
  document.title = t(document.title);
  for (const element of part("frame").querySelectorAll(":not(pre, noscript)")) {
    for (const node of element.childNodes) {
      if (node instanceof Text) node.data = node.data.replace(/\S(.*\S)?/s, (text) => t(text));
    }
    for (const name of ["aria-label", "placeholder"]) {
      const text = element.getAttribute(name);
      if (text) element.setAttribute(name, t(text));
    }
  }
  set(part("language"), { href: "?lang=en", lang: "en" });
  part("language").textContent = "English";
}
