// Stands in for @citation-js/core in the bundle. The parsers need only its grammar; the rest of it can fetch.

import { Grammar } from "@citation-js/core/lib-mjs/util/grammar.js";

export const util = { Grammar };
export const logger = { warn() {} };
