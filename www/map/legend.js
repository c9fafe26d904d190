// The points' colours, and the legend that explains them and filters by them.

import { fill, h, set } from "../common/dom.js";
import { chosenValues, toggleValue } from "../explorer/state.js";
import { pixelOf } from "./painter.js";

/** @import { App } from "../explorer/types.js" */

/** Of middling lightness, so that they show on a light and on a dark page; the most distinct come first. */
const PALETTE = (
  "#4c7be0 #ef8632 #2fa56f #df4f6b #9565d8 #1fa9c2 #c9a516 #dd6fc0 #8bb52f #a9714b " +
  "#7fa9f0 #f0a08a #5fcdb0 #b53d8e #bda0ee #2b7f86 #d2532a #5d8a3a #6a62c9 #b7a178"
).split(" ");
const OTHER = "#8d95a1";

/** @param {App} app @param {number} count how many points there are */
export function legend(app, count) {
  const element = h("div", "legend");
  /** @type {{ field: string, value: string, key: HTMLElement }[]} */
  let keys = [];

  return {
    element,

    /**
     * Gives the commonest values a colour each.
     * @param {string} field
     * @param {{ values: string[], of: number[] } | null} colour
     * @returns {Int32Array} each point's pixel
     */
    colourBy(field, colour) {
      const { values, of } = colour ?? { values: [], of: [] };
      const sizes = values.map(() => 0);
      for (const value of of) if (value >= 0) sizes[value]++;
      const common = [...values.keys()].sort((a, b) => sizes[b] - sizes[a]).slice(0, PALETTE.length);
      /** @type {number[]} */
      const pixels = [];
      keys = common.map((number, rank) => {
        const value = String(values[number]);
        const swatch = h("i");
        swatch.style.background = PALETTE[rank];
        pixels[number] = pixelOf(PALETTE[rank]);
        const onclick = () => app.go({ filters: toggleValue(app.state.filters, field, value), similar: "" });
        return { field, value, key: h("button", { title: value, onclick }, swatch, h("span", {}, value)) };
      });
      fill(element, ...keys.map(({ key }) => key));
      this.reflect();
      const other = pixelOf(colour ? OTHER : PALETTE[0]);
      return Int32Array.from({ length: count }, (_, i) => pixels[of[i]] ?? other);
    },

    reflect() {
      for (const { field, value, key } of keys) {
        set(key, { "aria-pressed": chosenValues(app.state.filters, field).includes(value) });
      }
    },
  };
}
