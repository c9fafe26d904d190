// The name under which a site's reading list is stored.

/** @param {{ host: string, pathname: string }} site */
export const keyAt = ({ host, pathname }) => "list:" + host + pathname.replace(/\/$/, "");

/** @returns {{ wasm: Uint8Array, digest?: number, listKey?: (heading: string | null) => string } | undefined} what a single-file page holds */
export const inlineSite = () => Reflect.get(globalThis, Symbol.for("papersift.inline"));

/** One list for each site folder, unless the `list` attribute names one. @param {HTMLElement} host */
export function storageKey(host) {
  const [name, src] = ["list", "src"].map((attribute) => host.getAttribute(attribute));
  if (name !== null) return "list:" + name;
  if (src) return keyAt(new URL(src, document.baseURI));
  return inlineSite()?.listKey?.(host.getAttribute("heading")) ?? keyAt(new URL(".", import.meta.url));
}
