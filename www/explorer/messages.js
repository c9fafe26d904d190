// What is said over the page: toasts at its foot, and the dialog.

import { button, fill, h, icon } from "../common/dom.js";
import { CROSS } from "./icons.js";

/** @import { Child } from "../common/dom.js" */
/** @import { App } from "./types.js" */

const TOAST_MS = 8000;

/** @param {App} app @param {() => void} refocus gives the focus a place when the control that had it goes */
export function messages(app, refocus) {
  const toast = h("div", "toast");
  const toasts = h("div", "toasts", toast);
  const dialog = h("dialog", { "aria-labelledby": "dialog-title" });
  // Escape closes the dialog, and is not for the page as well.
  dialog.onkeydown = (event) => event.stopPropagation();
  let toastTimer = 0;
  /** @type {(() => void) | undefined} */
  let retryComplaint;

  /** @param {() => void} close */
  const closeButton = (close) => button(icon(CROSS), close, { class: "icon close", "aria-label": app.t("close") });

  function clearToast() {
    clearTimeout(toastTimer);
    if (toast.matches(":focus-within")) refocus();
    retryComplaint = undefined;
    fill(toast);
  }

  return {
    elements: [toasts, dialog],
    toasts,
    /** Tries again what was last complained of. */
    retry: () => retryComplaint?.(),

    /** A passing message at the foot of the screen. @param {string} text @param {{ label: string, act: () => void }} [action] */
    toast(text, action) {
      clearToast();
      fill(toast, h("span", {}, text), action && button(action.label, action.act, { class: "link" }));
      app.announce(text);
      const expire = () => {
        toastTimer = window.setTimeout(toast.matches(":focus-within, :hover") ? expire : clearToast, TOAST_MS / 2);
      };
      toastTimer = window.setTimeout(expire, TOAST_MS / 2);
    },

    /** A failure away from the top of the results. It stays until it is dealt with. @param {unknown} error @param {() => void} retry */
    complain(error, retry) {
      clearToast();
      retryComplaint = () => (clearToast(), retry());
      fill(toast, app.failure(error, retryComplaint), closeButton(clearToast));
    },

    /** @param {string} title @param {Child[]} content */
    dialog(title, ...content) {
      fill(
        dialog,
        h("h2", { id: "dialog-title" }, title),
        closeButton(() => dialog.close()),
        ...content,
      );
      dialog.showModal();
      return dialog;
    },
  };
}
