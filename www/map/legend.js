// The points' colours, and the legend that explains them and filters by them.

import { fill, h, set } from "../common/dom.js";
import { chosenValues, toggleValue } from "../explorer/state/state.js";
import { pixelOf } from "./painter.js";

/** @import { Info, Translate } from "../common/types.js" */
/** @import { App } from "../explorer/types.js" */

/** @typedef {{ values: string[], of: number[] }} Colouring */

const RAMP_STOPS = 8;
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

/** The commonest values by their numbers, each with its colour. @param {Colouring} colour @returns {[number, string][]} */
function categories({ values, of }) {
  const sizes = values.map(() => 0);
  for (const number of of) if (number >= 0) sizes[number]++;
  const numbers = [...values.keys()].sort((a, b) => sizes[b] - sizes[a]);
  return numbers.slice(0, PALETTE.length).map((number, rank) => [number, PALETTE[rank]]);
}

/** @param {string} css */
function swatch(css) {
  const element = h("i");
  element.style.background = css;
  return element;
}

/** @param {App} app @param {Translate} t @param {number} count how many points there are */
export function legend(app, t, count) {
  const element = h("div", "legend");
  /** @type {{ field: string, value: string, key: HTMLElement }[]} */
  let keys = [];

  function reflect() {
    for (const { field, value, key } of keys) {
      set(key, { "aria-pressed": chosenValues(app.nav.state.filters, field).includes(value) });
    }
  }

  /** @param {Colouring} colour @returns {[number, string][]} */
  function drawRamp({ values }) {
    const sorted = Float64Array.from(values, Number).sort();
    const [min, max] = [sorted[0], sorted[sorted.length - 1]];
    const stops = Array.from({ length: RAMP_STOPS + 1 }, (_, i) => ramp(i / RAMP_STOPS));
    const [low, high] = [min, max].map((end) => h("span", {}, String(+end.toFixed(2))));
    keys = [];
    fill(element, h("div", "ramp", low, swatch(`linear-gradient(to right, ${stops})`), high));
    // Each colour costs a read of a canvas, and a hundred are as many as the eye tells apart.
    return values.map((value, number) => [number, ramp(+((+value - min) / (max - min)).toFixed(2))]);
  }

  /** @param {string} field @param {Colouring} colour */
  function drawKeys(field, colour) {
    const assigned = categories(colour);
    keys = assigned.map(([number, css]) => {
      const value = String(colour.values[number]);
      const onclick = () => app.nav.go({ filters: toggleValue(app.nav.state.filters, field, value), similar: "" });
      return { field, value, key: h("button", { onclick }, swatch(css), h("span", {}, value)) };
    });
    fill(element, ...keys.map(({ key }) => key));
    reflect();
    return assigned;
  }

  return {
    element,
    reflect,

    /**
     * @param {Info["fields"][number] | undefined} facet
     * @param {Colouring | null} colour
     * @returns {Int32Array} each point's pixel
     */
    colourBy(facet, colour) {
      if (!facet || !colour) return new Int32Array(count).fill(pixelOf(PALETTE[0]));
      const numeric = facet.kind === "number";
      const colours = new Map(numeric ? drawRamp(colour) : drawKeys(facet.name, colour));
      if (colour.of.some((number) => !colours.has(number))) {
        element.append(h("div", {}, swatch(OTHER), t(colours.size < colour.values.length ? "other" : "noValue")));
      }
      const pixels = new Map([...new Set([...colours.values(), OTHER])].map((css) => [css, pixelOf(css)]));
      return Int32Array.from(colour.of, (number) => pixels.get(colours.get(number) ?? OTHER) ?? 0);
    },
  };
}
