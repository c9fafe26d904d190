// A lock between processes, which Node has no call for.
//
// Whoever wants it leaves a claim among the temporary files, and then looks for others. If there is one, it withdraws
// its own. So two can both fail, but never both succeed, and the claim of a process that was killed harms nobody.
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { threadId } from "node:worker_threads";

/** No build writes for this long, so the process of an older claim only has the number of a dead one. */
const LONGEST_MS = 10 * 60_000;

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "EPERM";
  }
}

/** @param {string} claim A path that ends in `.PID-THREAD`. */
function stands(claim) {
  const made = statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - made < LONGEST_MS && isRunning(parseInt(claim.slice(claim.lastIndexOf(".") + 1)));
}

export function fileLock() {
  /** @type {string | undefined} */
  let held;
  function unlock() {
    if (held) rmSync(held, { force: true });
    held = undefined;
  }
  /** @param {string} name */
  function tryLock(name) {
    const own = join(tmpdir(), `${name}.${process.pid}-${threadId}`);
    writeFileSync(own, "");
    held = own;
    const claims = readdirSync(tmpdir()).filter((file) => file.startsWith(`${name}.`));
    if (claims.map((file) => join(tmpdir(), file)).some((claim) => claim !== own && stands(claim))) unlock();
    return !!held;
  }
  return { tryLock, unlock };
}
