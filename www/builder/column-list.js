// The columns, each with a tick and a role. A row outlives a build, so that it keeps the focus and an open menu.

import { fill, h, set } from "../common/dom.js";
import { ROLES, isRole } from "./settings.js";

/** @import { Column } from "./types.js" */
/** @typedef {{ tick(column: Column, isOn: boolean): Promise<boolean>, role(column: Column, role: string): void }} Actions */

const HEADINGS = {
  read: "Columns to publish",
  private: "Left out as private",
  spare: "Left out as not needed",
};

let rowsMade = 0;

/** @param {Column} column */
function noteOn({ becomes, reason, isHeldBack, exposedIn, missingIn }) {
  if (exposedIn.length) return `Will be public: ${reason ?? "contact details in some of its values"}`;
  if (becomes && missingIn.length) return `Left out of ${[...new Set(missingIn)].slice(0, 3).join(", ")}: ${reason}`;
  return becomes ? "" : isHeldBack ? (reason ?? "") : "";
}

/** @param {Column} column @param {Actions} actions */
function columnRow(column, actions) {
  const { name } = column;
  const note = h("small", { id: `column-note-${rowsMade++}` });
  const box = h("input", { type: "checkbox", "aria-label": `Publish ${name}`, "aria-describedby": note.id });
  box.onchange = async () => {
    const isOn = box.checked;
    if (!(await actions.tick(column, isOn))) box.checked = !isOn;
  };
  const other = h("option", { value: "" });
  const options = Object.entries(ROLES).map(([value, label]) => h("option", { value }, label));
  const role = h("select", { "aria-label": `Role of ${name}` }, other, ...options);
  role.onchange = () => actions.role(column, role.value);
  const element = h("li", {}, h("label", "check", box, h("span", {}, name.trim() || "(no name)", note)), role);

  /** @param {Column} latest */
  function update(latest) {
    column = latest;
    const { becomes, guess, group, exposedIn } = column;
    const shown = becomes ?? guess ?? name;
    box.checked = !!becomes;
    // Such as "citation", or "abstract (where missing)".
    other.text = isRole(shown) || shown === name.trim() ? "Other field" : shown[0].toUpperCase() + shown.slice(1);
    role.value = isRole(shown) ? shown : "";
    role.hidden = !becomes && group !== "read";
    role.disabled = !becomes && role !== document.activeElement;
    note.textContent = noteOn(column);
    set(element, { class: exposedIn.length ? "exposed" : role.hidden ? "withheld" : null });
  }
  return { element, update };
}

/** @param {HTMLElement} container @param {Actions} actions @returns {(columns: Column[]) => void} */
export function columnList(container, actions) {
  /** @type {Map<string, ReturnType<typeof columnRow>>} */
  let rows = new Map();
  const groups = Object.entries(HEADINGS).map(([group, heading]) => {
    const list = h("ul", "columns");
    const isFolded = group === "spare";
    const element = h(isFolded ? "details" : "div", {}, h(isFolded ? "summary" : "h3", {}, heading), list);
    return { group, list, element };
  });
  fill(container, ...groups.map(({ element }) => element));

  return (columns) => {
    rows = new Map(columns.map((column) => [column.name, rows.get(column.name) ?? columnRow(column, actions)]));
    for (const column of columns) rows.get(column.name)?.update(column);
    for (const { group, list, element } of groups) {
      const items = columns.filter((column) => column.group === group).map(({ name }) => rows.get(name)?.element);
      if (items.length !== list.children.length || items.some((item, at) => item !== list.children[at])) {
        fill(list, ...items);
      }
      element.hidden = !items.length;
    }
  };
}

/**
 * For a list in which no titles or abstracts were recognised.
 * @param {string[]} names its columns
 * @param {Actions["role"]} choose
 */
export function roleChoosers(names, choose) {
  const menus = ["title", "abstract"].map((role) => {
    const options = names.map((name) => h("option", { value: name }, name));
    const menu = h("select", { id: `${role}-column` }, h("option", { value: "" }, "None"), ...options);
    return { role, menu };
  });
  function apply() {
    for (const { role, menu } of menus) {
      if (menu.value) choose({ name: menu.value, group: "read", exposedIn: [], missingIn: [] }, role);
    }
  }
  return [
    ...menus.flatMap(({ role, menu }) => [h("label", { for: menu.id }, `The column of ${role}s`), menu]),
    h("button", { type: "button", class: "solid", onclick: apply }, "Use these columns"),
  ];
}
