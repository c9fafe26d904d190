// What a template's placeholders stand for.

/** @import { Shown } from "../common/types.js" */

/** @param {any} object @param {string} key */
const own = (object, key) => (Object.hasOwn(Object(object), key) ? object[key] : undefined);

/** A field's name may have dots itself, so the longest name is tried first. @param {unknown} object @param {string} path @returns {unknown} */
function valueAt(object, path) {
  const [first, ...rest] = path.split(".");
  return own(object, path) ?? (rest.length ? valueAt(own(object, first), rest.join(".")) : undefined);
}

/**
 * The texts that a placeholder names: none if the value is missing, and several for a list.
 * @param {Shown} hit
 * @param {string} name as "title" or "fields.badge"
 */
export function textsOf(hit, name) {
  const value = name === "snippet" ? hit.snippet?.text : (valueAt(hit, name) ?? valueAt(hit.fields, name));
  return [value ?? []].flat().flatMap((item) => (typeof item === "object" || item === "" ? [] : String(item)));
}
