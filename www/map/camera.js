// From the map's coordinates to the screen's, in CSS pixels.

/** @typedef {{ x: ArrayLike<number>, y: ArrayLike<number> }} Points */

const PADDING = 20;
const MAX_ZOOM = 60;
const FITTED_SHARE = 0.6;
const MIN_FITTED_ZOOM = 1.3;
const FEWEST_IN_VIEW = 150;

/** The span that holds all of the values. @param {number[]} values */
function extent(values) {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return { low, high, middle: (low + high) / 2, size: Math.max(high - low, 1) };
}

export class Camera {
  width = 0;
  height = 0;
  /** 1 shows the whole map. */
  zoom = 1;
  #across;
  #down;
  #x;
  #y;

  /** @param {{ x: number[], y: number[] }} points */
  constructor({ x, y }) {
    this.#across = extent(x);
    this.#down = extent(y);
    this.#x = this.#across.middle;
    this.#y = this.#down.middle;
  }

  /** A point at `x`, `y` of the map is at `x * scale + left`, `y * scale + top` of the screen. */
  view() {
    const fit = Math.min((this.width - 2 * PADDING) / this.#across.size, (this.height - 2 * PADDING) / this.#down.size);
    const scale = Math.max(fit, 1e-3) * this.zoom;
    return { scale, left: this.width / 2 - this.#x * scale, top: this.height / 2 - this.#y * scale };
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { scale } = this.view();
    this.#x = Math.min(Math.max(this.#x - dx / scale, this.#across.low), this.#across.high);
    this.#y = Math.min(Math.max(this.#y - dy / scale, this.#down.low), this.#down.high);
  }

  /** Zooms about a place on the screen, which stays where it is. @param {number} factor */
  magnify(factor, x = this.width / 2, y = this.height / 2) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1), MAX_ZOOM);
    const growth = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.pan((this.width / 2 - x) * growth, (this.height / 2 - y) * growth);
  }

  /** Fills most of the screen with these points. @param {Points} points @param {number[]} which */
  fit(points, which) {
    // A few strays would hold the view wide.
    const core = (/** @type {ArrayLike<number>} */ values) => {
      const sorted = which.map((i) => values[i]).sort((a, b) => a - b);
      const strays = Math.floor(sorted.length / 20);
      return extent(sorted.slice(strays, sorted.length - strays));
    };
    const [across, down] = [points.x, points.y].map(core);
    this.zoom = 1;
    const zoom = (FITTED_SHARE * Math.min(this.width / across.size, this.height / down.size)) / this.view().scale;
    // Sparse points are shown among their neighbours.
    this.zoom = Math.max(Math.min(zoom, Math.sqrt(points.x.length / FEWEST_IN_VIEW)), MIN_FITTED_ZOOM);
    this.#x = across.middle;
    this.#y = down.middle;
  }

  reset() {
    this.zoom = 1;
    this.#x = this.#across.middle;
    this.#y = this.#down.middle;
  }

  /** The point nearest to a place on the screen, or -1. @param {Points} points @param {number} x @param {number} y @param {number} reach @param {Iterable<number>} among */
  nearest(points, x, y, reach, among) {
    const { scale, left, top } = this.view();
    let [best, least] = [-1, reach * reach];
    for (const i of among) {
      const distance = (points.x[i] * scale + left - x) ** 2 + (points.y[i] * scale + top - y) ** 2;
      if (distance < least) [best, least] = [i, distance];
    }
    return best;
  }

  /** A rectangle of the screen as the left, top, right and bottom of an area of the map. @param {DOMRect} box */
  area(box) {
    const { scale, left, top } = this.view();
    const edges = [box.left - left, box.top - top, box.right - left, box.bottom - top];
    return edges.map((edge) => Math.max(Math.round(edge / scale), 0));
  }
}
