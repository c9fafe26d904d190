export * from "./browser.js";
export * from "./host.js";
export * from "./site.js";
