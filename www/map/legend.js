// The points' colours, and the legend that explains them and filters by them.

import { fill, h, set } from "../common/dom.js";
import { chosenValues, toggleValue } from "../explorer/state/state.js";
import { pixelOf } from "./painter.js";

/** @import { Info } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */

/** Of middling lightness, so that they show on a light and on a dark page; the most distinct come first. */
const PALETTE = (
  "#4c7be0 #ef8632 #2fa56f #df4f6b #9565d8 #1fa9c2 #c9a516 #dd6fc0 #8bb52f #a9714b #7fa9f0 #f0a08a " +
  "#5fcdb0 #b53d8e #bda0ee #2b7f86 #d2532a #5d8a3a #6a62c9 #b7a178 #9c4a5e #6fc3e8 #e8c35a #4f6f99"
).split(" ");
/** For a paper with no value, or with one too rare for a colour of its own. */
const OTHER = "#9aa1ab";

/** From blue for the least to orange for the most, which stay apart for colour-blind readers. @param {number} share */
function ramp(share) {
  return `oklch(${0.52 + 0.24 * share} 0.17 ${255 + 175 * share})`;
}

/**
 * The values that get a colour, by their numbers, in the legend's order.
 * @param {boolean} numeric
 * @param {{ values: string[], of: number[] }} colour
 * @returns {[number, string][]}
 */
function assign(numeric, { values, of }) {
  const numbers = [...values.keys()];
  if (numeric) {
    numbers.sort((a, b) => +values[a] - +values[b]);
    return numbers.map((number, rank) => [number, ramp(rank / (values.length - 1))]);
  }
  const sizes = values.map(() => 0);
  for (const number of of) if (number >= 0) sizes[number]++;
  numbers.sort((a, b) => sizes[b] - sizes[a]);
  return numbers.slice(0, PALETTE.length).map((number, rank) => [number, PALETTE[rank]]);
}

/** @param {App} app @param {number} count how many points there are */
export function legend(app, count) {
  const element = h("div", "legend");
  /** @type {{ field: string, value: string, key: HTMLElement }[]} */
  let keys = [];

  function reflect() {
    for (const { field, value, key } of keys) {
      set(key, { "aria-pressed": chosenValues(app.state.filters, field).includes(value) });
    }
  }

  return {
    element,
    reflect,

    /**
     * @param {Info["fields"][number] | undefined} facet
     * @param {{ values: string[], of: number[] } | null} colour
     * @returns {Int32Array} each point's pixel
     */
    colourBy(facet, colour) {
      if (!facet || !colour) return new Int32Array(count).fill(pixelOf(PALETTE[0]));
      const field = facet.name;
      const assigned = assign(facet.kind === "number", colour);
      const stride = Math.ceil(assigned.length / (2 * PALETTE.length));
      keys = assigned
        .filter((_, rank) => rank % stride === 0)
        .map(([number, css]) => {
          const value = String(colour.values[number]);
          const swatch = h("i");
          swatch.style.background = css;
          const onclick = () => app.go({ filters: toggleValue(app.state.filters, field, value), similar: "" });
          return { field, value, key: h("button", { title: value, onclick }, swatch, h("span", {}, value)) };
        });
      element.classList.toggle(
        "brief",
        keys.every(({ value }) => value.length < 9),
      );
      fill(element, ...keys.map(({ key }) => key));
      reflect();
      const pixels = new Map(assigned.map(([number, css]) => [number, pixelOf(css)]));
      const other = pixelOf(OTHER);
      return Int32Array.from(colour.of, (number) => pixels.get(number) ?? other);
    },
  };
}
