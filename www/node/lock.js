// A lock between processes, which Node has no call for.
//
// Whoever wants it leaves a claim among the temporary files, and then looks for others. If there is one, it withdraws
// its own. So two can both fail, but never both succeed. The claim of a process that was killed lapses.
import { existsSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { threadId } from "node:worker_threads";

/** A dead process's number may live on, in a zombie or a new process. So a claim must also be renewed. */
const [RENEW_MS, LAPSE_MS] = [1000, 20_000];

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "EPERM";
  }
}

/** Whether a claim holds. One that does not is removed. @param {string} claim A path that ends in `.PID-THREAD`. */
function holds(claim) {
  const found = statSync(claim, { throwIfNoEntry: false });
  if (!found) return false;
  if (Date.now() - found.mtimeMs < LAPSE_MS && isRunning(parseInt(claim.slice(claim.lastIndexOf(".") + 1))))
    return true;
  // Another user's cannot be removed.
  if (found.uid === (process.getuid?.() ?? found.uid)) rmSync(claim, { force: true });
  return false;
}

export function fileLock() {
  /** @type {string | undefined} */
  let held;
  let renewed = 0;
  function unlock() {
    if (held) rmSync(held, { force: true });
    held = undefined;
  }
  return {
    unlock,
    /** @param {string} name */
    tryLock(name) {
      const own = join(tmpdir(), `${name}.${process.pid}-${threadId}`);
      writeFileSync(own, "");
      [held, renewed] = [own, Date.now()];
      const claims = readdirSync(tmpdir()).filter((file) => file.startsWith(`${name}.`));
      if (claims.map((file) => join(tmpdir(), file)).some((claim) => claim !== own && holds(claim))) unlock();
      return !!held;
    },
    /** To be called before each step of the work. Throws if the lock has passed to another process. */
    renew() {
      if (!held || Date.now() - renewed < RENEW_MS) return;
      if (!existsSync(held)) throw new Error("this build stood still for so long that another took over the folder");
      renewed = Date.now();
      utimesSync(held, new Date(renewed), new Date(renewed));
    },
  };
}
