// scripts/build-builder makes this module from wasm-bindgen's output.
declare module "papersift-builder-glue" {
  export function newGlue(): import("./host.js").Glue;
}
