// The columns, each with a tick and a role. A row outlives a build, so that it keeps the focus and an open menu.

import { fill, h, set } from "../common/dom.js";
import { ROLES } from "./settings.js";
import { t } from "./words.js";

/** @import { Column } from "./types.js" */
/** @typedef {{ tick(column: Column, isOn: boolean): Promise<boolean>, role(column: Pick<Column, "name" | "becomes" | "guess">, role: string): void }} Actions */

const HEADINGS = {
  read: "Columns to publish",
  unknown: "Not known to be public: tick what may be",
  private: "Left out as private",
  spare: "Left out as not needed",
};

const SAMPLE_LENGTH = 80;

let rowsMade = 0;

/** @param {Column} column */
function noteOn({ group, becomes, reason, isHeldBack, exposedIn, missingIn }) {
  if (exposedIn.length)
    return t("Will be public: {reason}", { reason: reason ?? t("contact details in some of its values") });
  if (becomes && missingIn.length)
    return t("Left out of {files}: {reason}", {
      files: [...new Set(missingIn)].slice(0, 3).join(", "),
      reason: reason ?? t("as configured"),
    });
  return !becomes && isHeldBack && group !== "unknown" ? (reason ?? "") : "";
}

/** @param {Column} column @param {Actions} actions */
function columnRow(column, actions) {
  const { name } = column;
  const note = h("small", { id: `column-note-${rowsMade++}` });
  const sample = h("small", "sample");
  const box = h("input", {
    type: "checkbox",
    "aria-label": t("Publish {name}", { name }),
    "aria-describedby": note.id,
  });
  box.onchange = async () => {
    const isOn = box.checked;
    if (!(await actions.tick(column, isOn))) box.checked = !isOn;
  };
  const other = h("option", { value: "" });
  const none = h("option", { value: "none", hidden: true, disabled: true }, t("Not published"));
  const options = Object.entries(ROLES).map(([value, label]) => h("option", { value }, t(label)));
  const role = h("select", { "aria-label": t("Role of {name}", { name }) }, none, other, ...options);
  role.onchange = () => actions.role(column, role.value);
  const element = h(
    "li",
    {},
    h("label", "check", box, h("span", {}, name.trim() || t("(no name)"), sample, note)),
    role,
  );

  /** @param {Column} latest */
  function update(latest) {
    column = latest;
    const { becomes, group, exposedIn } = column;
    box.checked = !!becomes;
    // Such as "citation", or "abstract (where missing)".
    const isSpecial = becomes && !column.role && becomes.toLowerCase() !== name.trim().toLowerCase();
    other.text = isSpecial ? becomes[0].toUpperCase() + becomes.slice(1) : t("Other field");
    role.value = column.role ?? none.value;
    // A role would publish it, and a private column must first get its second yes.
    role.hidden = (!becomes && column.privateIn.length > 0) || (!becomes && group === "spare");
    const value = [...column.values.keys()].find((value) => value.trim()) ?? "";
    sample.textContent = [...value.slice(0, 2 * SAMPLE_LENGTH)].slice(0, SAMPLE_LENGTH).join("");
    note.textContent = noteOn(column);
    set(element, { class: exposedIn.length ? "exposed" : null });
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
    const element = h(isFolded ? "details" : "div", {}, h(isFolded ? "summary" : "h3", {}, t(heading)), list);
    return { group, list, element };
  });
  fill(container, ...groups.map(({ element }) => element));

  return (latest) => {
    // A choice changes the order of the reading, but must not move the control that made it.
    const order = [...new Set([...rows.keys(), ...latest.map(({ name }) => name)])];
    const columns = latest.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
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
    const menu = h("select", { id: `${role}-column` }, h("option", { value: "" }, t("None")), ...options);
    return { role, menu };
  });
  function apply() {
    for (const { role, menu } of menus) {
      if (menu.value) choose({ name: menu.value }, role);
    }
  }
  return [
    ...menus.flatMap(({ role, menu }) => [
      h("label", { for: menu.id }, role === "title" ? t("The column of titles") : t("The column of abstracts")),
      menu,
    ]),
    h("button", { type: "button", class: "solid", onclick: apply }, t("Use these columns")),
  ];
}
