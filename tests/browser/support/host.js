// A static host on loopback, which a test can make as awkward as real ones are.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".htm": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** A whole page around `body`, which asks for no icon. */
export const html = (body, { lang = "en", head = "" } = {}) =>
  `<!doctype html><html lang="${lang}"><head><meta charset="utf-8"><title>Test</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">${head}</head>
<body>${body}</body></html>`;

/**
 * Starts a host. Each option is also a property of the result, and may be changed while it runs.
 *
 * - `folders`: `{ "/search/": folder }`, the folders served under each prefix.
 * - `pages`: `{ "/": text }`, files given as text.
 * - `headers`: added to every reply.
 * - `intercept(reply, path, request)`: may wait, and may change `reply`, which is `{ status, headers, body }`.
 *   Setting `reply.drop` closes the connection unanswered.
 *
 * The result also has `url` (ending in "/"), `requests` (`{ path, status, bytes }` for each) and `close()`.
 */
export async function host(options = {}) {
  const site = { folders: {}, pages: {}, headers: {}, intercept: null, requests: [], ...options };

  async function find(path) {
    if (Object.hasOwn(site.pages, path)) return Buffer.from(site.pages[path]);
    const prefixes = Object.keys(site.folders).filter((prefix) => path.startsWith(prefix));
    const prefix = prefixes.sort((a, b) => b.length - a.length)[0];
    if (!prefix) return null;
    const name = path.slice(prefix.length) + (path.endsWith("/") ? "index.html" : "");
    return readFile(join(site.folders[prefix], name)).catch(() => null);
  }

  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const body = await find(path);
    const type = TYPES[path.endsWith("/") ? ".html" : extname(path)] ?? "application/octet-stream";
    const reply = {
      status: body ? 200 : 404,
      headers: { "content-type": body ? type : "text/plain", "cache-control": "no-cache", ...site.headers },
      body: body ?? Buffer.from("Not found"),
    };
    await site.intercept?.(reply, path, request);
    site.requests.push({ path, status: reply.drop ? 0 : reply.status, bytes: Buffer.byteLength(reply.body) });
    if (reply.drop) request.socket.destroy();
    else response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return Object.assign(site, {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}
