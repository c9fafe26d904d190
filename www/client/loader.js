// Fetches parts: those that a call waits for at once, and others ahead, so few at a time that they delay none of those.
import { fetchWithRetry, unlessAborted } from "./faults.js";

/** How many requests may be under way for one more to be made ahead. A browser spends a millisecond or two on each. */
const MOST_REQUESTS = 16;
const LARGE_BYTES = 20_000;
/** The next key often needs what the last one did, so a request outlives its call by this long. */
const GRACE_MS = 100;

/**
 * @param {string} folder
 * @param {(url: string, afresh: boolean, options: RequestInit) => Promise<Response>} request
 * @param {(name: string, bytes: Uint8Array<ArrayBuffer>) => unknown} keep Throws if the part is damaged.
 * @param {(name: string) => number} sizeOf About how many bytes a part has.
 * @param {number} allowance How many bytes may be under way for one more request to be made ahead.
 * @param {() => void} onFailure Called when a request has failed, and those ahead are given up.
 */
export function partLoader(folder, request, keep, sizeOf, allowance, onFailure) {
  /** @type {Map<string, { loaded: Promise<unknown>, controller: AbortController, waiting: number }>} */
  const loading = new Map();
  /** @type {string[]} */
  let queue = [];

  /**
   * @param {string} name
   * @param {RequestPriority} priority
   */
  function start(name, priority) {
    const [url, controller] = [folder + name, new AbortController()];
    const loaded = fetchWithRetry(
      url,
      (afresh, signal) => request(url, afresh, { signal, priority }),
      async (response) => keep(name, new Uint8Array(await response.arrayBuffer())),
      { cancel: controller.signal, isLarge: sizeOf(name) > LARGE_BYTES },
    );
    const entry = { loaded, controller, waiting: 0 };
    loading.set(name, entry);
    /** @param {boolean} isLoaded */
    const settle = (isLoaded) => {
      loading.delete(name);
      if (isLoaded) queue = queue.filter((other) => other !== name);
      else if (!controller.signal.aborted) {
        // Where one request fails, the others would too.
        queue = [];
        onFailure();
      }
      // The call that waited for this part goes on first, and asks for what it needs next.
      setTimeout(fill);
    };
    loaded.then(
      () => settle(true),
      () => settle(false),
    );
    return entry;
  }

  function fill() {
    let bytes = 0;
    for (const name of loading.keys()) bytes += sizeOf(name);
    while (queue.length && loading.size < MOST_REQUESTS) {
      const [name] = queue;
      if (!loading.has(name)) {
        bytes += sizeOf(name);
        if (bytes > allowance && loading.size) return;
        start(name, "low");
      }
      queue.shift();
    }
  }

  return {
    /**
     * Loads parts now. If `signal` aborts, the requests that no other call waits for are cancelled.
     *
     * @param {string[]} names
     * @param {AbortSignal} signal
     */
    async need(names, signal) {
      const entries = names.map((name) => loading.get(name) ?? start(name, "high"));
      for (const entry of entries) entry.waiting++;
      try {
        await unlessAborted(Promise.all(entries.map(({ loaded }) => loaded)), signal);
      } finally {
        for (const entry of entries) entry.waiting--;
        if (signal.aborted)
          setTimeout(() => entries.forEach((entry) => entry.waiting || entry.controller.abort()), GRACE_MS);
      }
    },
    /** Replaces the parts to fetch ahead, the most urgent first. @param {string[]} names */
    ahead(names) {
      queue = names;
      fill();
    },
    close() {
      queue = [];
      loading.forEach(({ controller }) => controller.abort());
    },
  };
}
