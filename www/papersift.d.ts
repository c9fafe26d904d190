// The types of the npm package's main entry.
import type { Index, OpenOptions } from "./client/types.js";

export type * from "./client/types.js";

/**
 * Opens the site in the folder at `url`, which in Node may be a path. Without one, it opens the site beside the script,
 * which a package has not.
 */
export function open(url?: string | URL, options?: OpenOptions): Promise<Index>;
