// What scripts/bundle-builder.js supplies.

declare module "papersift-builder" {
  export const loadBuilder: (wasm: BufferSource) => Promise<import("../build/types.js").Builder>;
}

/** Registers the elements, as the sites that the builder writes have them. */
declare module "papersift-widget" {}

/** The source of the bundled worker. */
declare module "papersift-builder-worker" {
  const text: string;
  export default text;
}

declare module "*.jsonl" {
  const text: string;
  export default text;
}
