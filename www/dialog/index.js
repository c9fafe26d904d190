// <paper-search dialog>: a button, which opens the box in a modal dialog. The entry of the bundle that such a page loads.

import { adoptStyles, button, fill, h, set } from "../common/dom.js";
import styles from "./dialog.css";
import { STRINGS } from "./strings.js";

/**
 * The dialog is open just when the panel is, so Escape, Back and a chosen hit treat it as they treat that.
 * @param {import("../elements/box/types.js").Parts} parts
 * @param {HTMLElement} field with its icon and its hint
 * @param {import("../elements/box/types.js").Panel} panel
 * @param {(open: boolean) => void} toggle
 */
export function inDialog({ root, frame, signal, input, translator }, field, panel, toggle) {
  const t = translator(STRINGS);
  const close = () => toggle(false);
  const label = h("span", {}, input.placeholder);
  // Safari does not focus a button that is clicked, and the dialog gives focus back to what had it.
  const opener = button(field.querySelector("svg")?.cloneNode(true), () => (opener.focus(), toggle(true)), {
    class: "opener",
    part: "button",
    "aria-haspopup": "dialog",
    // It names the button where a page hides the label.
    title: t("search"),
    "aria-keyshortcuts": input.getAttribute("aria-keyshortcuts"),
  });
  const hint = field.querySelector("kbd");
  opener.append(label, hint ?? "");
  set(label, { part: "button-label" });
  hint?.part.add("key");
  /** @param {string} key @param {string} name */
  const tip = (key, name) => h("span", {}, h("kbd", {}, key), " ", t(name));
  const dialog = h(
    "dialog",
    { part: "dialog", "aria-label": t("search") },
    h("div", "head", field, button(t("close"), close, { class: "link", part: "close" })),
    panel.element,
    h(
      "div",
      { class: "tips", part: "keys", "aria-hidden": true },
      tip("↑↓", "keyMove"),
      tip("↵", "keyOpen"),
      tip("Esc", "close"),
    ),
  );

  // A selection that is dragged out of the field also ends in a click on the backdrop.
  let isOutside = false;
  set(dialog, {
    onpointerdown: (event) => (isOutside = event.target === dialog),
    onclick: (event) => isOutside && event.target === dialog && close(),
    onclose: () => dialog.open || close(),
  });
  // A hit that is a place on this page would stay behind the dialog.
  addEventListener("hashchange", close, { signal });

  /** An on-screen keyboard shrinks the visual viewport alone. */
  function fit() {
    if (visualViewport?.scale === 1) dialog.style.setProperty("--visible-height", visualViewport.height + "px");
  }
  visualViewport?.addEventListener("resize", fit, { signal });

  panel.show = (open) => {
    panel.element.hidden = !open;
    if (open === dialog.open || !dialog.isConnected) return;
    if (!open) return dialog.close();
    fit();
    dialog.showModal();
    input.select();
  };
  adoptStyles(root, styles);
  fill(frame, opener, dialog);
}
