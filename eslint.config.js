import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["www/pkg/", "tests/frozen/format-*/", "**/target/", "site/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
    },
  },
  {
    files: ["www/**"],
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
    rules: {
      // Papers and queries are text, and a page with Trusted Types forbids these anyway.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["www/node/**"], languageOptions: { globals: globals.node } },
  // Tests and benchmarks run in Node, and hand functions to a page.
  { ignores: ["www/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
