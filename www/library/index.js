// Reading a library that another program has exported: the entry of the bundle that loads on first use.

export { offerImport } from "./dialog.js";
export { readLibrary } from "./read.js";
