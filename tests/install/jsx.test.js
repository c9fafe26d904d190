// The elements' JSX types, against a stand-in for React's own.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, scratch } from "../browser/support/site.js";
import { run } from "./support.js";

const FILES = {
  "node_modules/react/index.d.ts": "export namespace JSX { interface Element {} interface IntrinsicElements {} }",
  "node_modules/react/jsx-runtime.d.ts": 'export { JSX } from "./index";',
  "page.tsx": `import type {} from "./elements";
    export const list = <paper-explorer filters={{ year: { min: 2020 } }} group="year" triage="off" className="wide" />;
    export const box = <paper-search explorer="search/" onpapersift-query={({ detail }) => detail.total.toFixed()} />;
    // @ts-expect-error: the box has no groups
    export const grouped = <paper-search group="year" />;`,
};

test("JSX takes each element's own attributes, and no others", () => {
  const app = scratch();
  mkdirSync(join(app, "node_modules/react"), { recursive: true });
  for (const name of ["elements.d.ts", "client/types.d.ts"]) cpSync(join(ROOT, "www", name), join(app, name));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(app, name), text);
  const flags = "--noEmit --strict --target es2022 --module esnext --moduleResolution bundler --jsx react-jsx";
  assert.equal(run(app, join(ROOT, "node_modules/.bin/tsc"), ...flags.split(" "), "page.tsx"), "");
});
