// A static host like GitHub Pages (HTTP/2, gzip, no ranges) behind a simulated link, on loopback.
import { execFileSync } from "node:child_process";
import { X509Certificate, createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { createServer } from "node:https";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

export const LINK = { mbits: 10, rttMs: 50 };
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".json": "application/json",
  ".css": "text/css",
};
const pem = execFileSync("openssl", "req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=localhost".split(" "), {
  stdio: "pipe",
});
/** The browser trusts this key alone. It would cache nothing over a certificate that it merely ignores. */
export const keyHash = createHash("sha256")
  .update(new X509Certificate(pem).publicKey.export({ type: "spki", format: "der" }))
  .digest("base64");

/** What a host sends for a file: it compresses the types it knows, and no others. */
export function wire(file) {
  const raw = readFileSync(file);
  const type = TYPES[extname(file)];
  return type
    ? { body: gzipSync(raw), headers: { "content-type": type, "content-encoding": "gzip" } }
    : { body: raw, headers: { "content-type": "application/octet-stream" } };
}

/** Serves `root`. Set `link` to `{ mbits, rttMs }` to slow it; `sent` lists the size of each response asked for. */
export async function host(root, { isHttp1 = false } = {}) {
  const replies = new Map([
    [
      "/",
      {
        body: Buffer.from("<!doctype html><html lang=en><link rel=icon href=data:,>"),
        headers: { "content-type": "text/html" },
      },
    ],
  ]);
  const site = { link: null, sent: [] };
  let busyUntil = 0;
  const server = (isHttp1 ? createServer : createSecureServer)({ key: pem, cert: pem }, async (request, response) => {
    const path = new URL(request.url, "https://localhost").pathname;
    const file = join(root, path);
    if (!replies.has(path) && existsSync(file) && statSync(file).isFile()) replies.set(path, wire(file));
    const reply = replies.get(path);
    if (!reply) return response.writeHead(404).end();
    const { link, sent } = site;
    sent.push(reply.body.length);
    if (link) {
      busyUntil = Math.max(busyUntil, performance.now() + link.rttMs) + reply.body.length / (link.mbits * 125);
      await sleep(busyUntil - performance.now());
    }
    // Isolation gives the page a 5 µs clock and the memory probe.
    const isolation = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
    response.writeHead(200, { ...reply.headers, ...isolation, "cache-control": "max-age=600" }).end(reply.body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return Object.assign(site, {
    url: `https://127.0.0.1:${server.address().port}/`,
    reset(link) {
      Object.assign(site, { link, sent: [] });
      busyUntil = 0;
    },
  });
}
