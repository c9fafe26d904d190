// The strings of the search dialog.

/** @type {import("../common/types.js").Strings} */
export const STRINGS = {
  en: { close: "Close", keyMove: "Move", keyOpen: "Open" },
  zh: { close: "关闭", keyMove: "选择", keyOpen: "打开" },
};
