export * from "./browser.js";
export * from "./host.js";
export * from "./papers.js";
export * from "./reader.js";
export * from "./site.js";
