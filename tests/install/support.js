import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratch } from "../browser/support/index.js";

/** Runs a program in `cwd`, and returns what it printed. */
export const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });

/** What scripts/test has had `scripts/package` build: "builder", or the file that ends in ".whl" or ".tgz". */
export function packaged(ending) {
  const folder = join(ROOT, "target/dist");
  const name = existsSync(folder) && readdirSync(folder).find((name) => name.endsWith(ending));
  if (!name) throw new Error(`target/dist has no ${ending}. Run: scripts/package --debug target/dist`);
  return join(folder, name);
}

/** The working tree as a new Git repository: what a commit would hold, and nothing that is ignored. */
export function freshCheckout() {
  const copy = scratch();
  const names = run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const name of names.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, name), join(copy, name));
  }
  const git = (...args) => run(copy, "git", "-c", "user.name=test", "-c", "user.email=test@example.org", ...args);
  git("init");
  git("add", "--all");
  git("commit", "--no-gpg-sign", "--message", "Copy");
  return copy;
}
