// The strings of the dialog that takes a library.

/** @type {import("../common/types.js").Strings} */
export const STRINGS = {
  en: {
    libraryTitle: "Your library",
    libraryHow: "In Zotero, choose File, Export Library, and then BibTeX, RIS or CSL JSON. Drop the file here.",
    chooseFile: "Choose a file",
    pasteHere: "Or paste the export, or one title on each line",
    addPasted: "Add",
    noWorks: "No titles were found. This takes BibTeX, RIS, CSL-JSON, or one title on each line.",
    libraryPrivate: "Nothing is uploaded. This browser keeps the titles, abstracts and DOIs until you remove them.",
  },
  zh: {
    libraryTitle: "你的文献库",
    libraryHow: "在 Zotero 中选择“文件”、“导出文库”，再选择 BibTeX、RIS 或 CSL JSON，然后把文件拖到这里。",
    chooseFile: "选择文件",
    pasteHere: "或粘贴导出的内容，也可以每行一个标题",
    addPasted: "添加",
    noWorks: "未找到标题。请使用 BibTeX、RIS、CSL-JSON，或每行一个标题。",
    libraryPrivate: "不会上传任何内容。此浏览器会保存标题、摘要和 DOI，直到你将其移除。",
  },
};
