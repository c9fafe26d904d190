// The third-party notices, against what each product contains and in what is packed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { PRODUCTS, contents } from "../../scripts/notices.js";
import { ROOT } from "../browser/support/index.js";
import { packaged, run } from "./support.js";

const notices = (name) => readFileSync(join(ROOT, "notices", `${name}.txt`), "utf8");

for (const [name, product] of Object.entries(PRODUCTS)) {
  test(`notices/${name}.txt names every crate and npm package that is shipped`, async () => {
    const lines = new Set(notices(name).split("\n"));
    const lacking = (await contents(product)).filter((part) => !lines.has(part));
    assert.deepEqual(lacking, [], "Run: scripts/install-tools notices && node scripts/notices.js");
    assert.match(notices(name), /Martin Porter/);
  });
}

test("the wheel, the npm package and the builder page carry their notices", () => {
  const wheel = unzipSync(readFileSync(packaged(".whl")), { filter: ({ name }) => name.endsWith("/command.txt") });
  assert.deepEqual(
    Object.values(wheel).map((bytes) => Buffer.from(bytes).toString()),
    [notices("command")],
  );
  assert.equal(run(ROOT, "tar", "-xzOf", packaged(".tgz"), "package/notices/builder.txt"), notices("builder"));
  assert.match(readFileSync(join(packaged("builder"), "index.html"), "utf8"), /Martin Porter/);
});
