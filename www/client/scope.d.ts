/** The glue's types name this one, which TypeScript cannot load beside those of the DOM. */
type WorkerGlobalScope = Pick<typeof globalThis, "fetch">;

/** Glue holds one instance of one module, so the second engine has its own. */
declare module "papersift-glue/similar" {
  export { Engine, default } from "papersift-glue";
}
