/** The glue's types name this one, which TypeScript cannot load beside those of the DOM. */
type WorkerGlobalScope = Pick<typeof globalThis, "fetch">;
