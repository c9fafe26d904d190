// Draws the points. They are stamped straight into pixels, since one canvas call for each of
// 50,000 points takes many frames.

/** @import { Camera, Points } from "./camera.js" */

/** Finer screens gain nothing visible for their many more pixels. */
const MAX_PIXEL_RATIO = 2;
const LARGE = 15_000;
const OPACITY = 0.85;
const FADED = 46;

/**
 * A soft-edged disc, as pairs of an offset into the image and an opacity out of 256.
 * @param {number} radius
 * @param {number} stride the image's width
 */
function stamp(radius, stride) {
  const reach = Math.ceil(radius - 0.5);
  const cells = [];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const cover = Math.min(radius + 0.5 - Math.hypot(dx, dy), 1);
      if (cover > 0.1) cells.push(dy * stride + dx, Math.round(cover * OPACITY * 256));
    }
  }
  return { reach, cells: Int32Array.from(cells) };
}

/**
 * One opaque pixel over another. Red and blue blend in one multiplication, green in a second.
 * @param {number} over
 * @param {number} under
 * @param {number} opacity out of 256
 */
function blend(over, under, opacity) {
  const redBlue = Math.imul(over & 0xff00ff, opacity) + Math.imul(under & 0xff00ff, 256 - opacity);
  const green = (over & 0xff00) * opacity + (under & 0xff00) * (256 - opacity);
  return 0xff000000 | ((redBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}

const swatch = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);

/** A CSS colour as one pixel of an image. @param {string} colour */
export function pixelOf(colour) {
  swatch.fillStyle = colour;
  swatch.fillRect(0, 0, 1, 1);
  return new Int32Array(swatch.getImageData(0, 0, 1, 1).data.buffer)[0];
}

/** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Points} points */
export function painter(canvas, camera, points) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const all = Int32Array.from(points.x, (_, i) => i);
  const [xs, ys] = [Uint16Array.from(points.x), Uint16Array.from(points.y)];
  let image = new ImageData(1, 1);
  let ratio = 1;

  /**
   * @param {Int32Array} which
   * @param {{ background: number, colours: Int32Array }} paints
   * @param {number} radius
   * @param {number} strength of the colours, out of 256. Unlike opacity, it does not add up where points crowd.
   */
  function scatter(which, { background, colours }, radius, strength) {
    const { width, height } = image;
    const pixels = new Int32Array(image.data.buffer);
    const { reach, cells } = stamp(radius * ratio, width);
    const { scale, left, top } = camera.view();
    for (let n = 0; n < which.length; n++) {
      const i = which[n];
      const x = ((xs[i] * scale + left) * ratio) | 0;
      const y = ((ys[i] * scale + top) * ratio) | 0;
      if (x < reach || y < reach || x >= width - reach || y >= height - reach) continue;
      const colour = blend(colours[i], background, strength);
      for (let c = 0; c < cells.length; c += 2) {
        const at = y * width + x + cells[c];
        pixels[at] = blend(colour, pixels[at], cells[c + 1]);
      }
    }
  }

  /** Points grow as they get more room. @param {number} count */
  function radiusFor(count) {
    const room = (Math.min(camera.width, camera.height) * camera.zoom ** 0.7) / Math.sqrt(count);
    return Math.min(Math.max(0.27 * room, 0.8), 5.5);
  }

  /**
   * @param {number} background
   * @param {Int32Array} colours one for each point
   * @param {Int32Array | undefined} lit the hits, before which the other points fade
   * @param {boolean} moving a large map is then drawn at a lower resolution
   */
  return (background, colours, lit, moving) => {
    ratio = Math.min(devicePixelRatio, moving && all.length > LARGE ? 1 : MAX_PIXEL_RATIO);
    const [width, height] = [camera.width, camera.height].map((size) => Math.max(Math.round(size * ratio), 1));
    if (image.width !== width || image.height !== height) {
      image = new ImageData(width, height);
      Object.assign(canvas, { width, height });
    }
    new Int32Array(image.data.buffer).fill(background);
    const radius = radiusFor(all.length);
    scatter(all, { background, colours }, radius, lit ? FADED : 256);
    if (lit) scatter(lit, { background, colours }, Math.min(radiusFor(lit.length), radius + 1.6), 256);
    context.putImageData(image, 0, 0);
  };
}
