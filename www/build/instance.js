// One job in one instance of the builder. Its memory never shrinks, and after a trap it is of no use.
import { newGlue } from "papersift-builder-glue";

/**
 * @param {import("./types.js").BuildError["code"]} code
 * @param {string} message
 * @returns {import("./types.js").BuildError}
 */
export const failure = (code, message) => Object.assign(new Error(message), { code });

/**
 * @param {unknown} thrown
 * @param {string | undefined} panic
 */
function explained(thrown, panic) {
  // Anything else is a trap, or what a caller's own callback threw.
  if (typeof thrown === "string" && thrown.startsWith('{"code":')) {
    const { code, message, ...details } = JSON.parse(thrown);
    return Object.assign(failure(code, message), details);
  }
  const isTrap = thrown instanceof WebAssembly.RuntimeError;
  // Rust ends without a panic only where an allocation fails.
  const isFull = panic ? panic.includes("capacity overflow") : isTrap && /unreachable/i.test(thrown.message);
  if (isFull) {
    return failure(
      "memory",
      "out of memory: as WebAssembly, the builder can use 4 GB at most. Split the list into several sites, or build " +
        "it with the native command",
    );
  }
  if (!panic && !isTrap) return thrown;
  const cause = (panic ?? String(thrown)).replace(/\s+/g, " ");
  return failure(
    "internal",
    `papersift met a fault of its own (${cause}). Please report it, with the input if you can`,
  );
}

/**
 * @template T
 * @param {WebAssembly.Module} module
 * @param {import("./host.js").Host | undefined} host A browser has none.
 * @param {(glue: import("./host.js").Glue) => T} job
 */
export async function inInstance(module, host, job) {
  const glue = newGlue();
  /** @type {string[]} */
  const panics = [];
  await glue({ module_or_path: module });
  try {
    glue.start(host, panics);
    return job(glue);
  } catch (thrown) {
    throw explained(thrown, panics[0]);
  } finally {
    host?.unlock();
  }
}
