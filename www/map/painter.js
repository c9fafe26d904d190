// Draws the points. They are stamped straight into pixels, since one canvas call for each of
// 50,000 points takes many frames.

/** @import { Camera, Points } from "./camera.js" */

/** Finer screens gain nothing visible for their many more pixels. */
const MAX_PIXEL_RATIO = 2;

/**
 * A soft-edged disc, as pairs of an offset into the image and an opacity out of 256.
 * @param {number} radius
 * @param {number} opacity
 * @param {number} stride the image's width
 */
function stamp(radius, opacity, stride) {
  const reach = Math.ceil(radius - 0.5);
  const cells = [];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const cover = Math.min(radius + 0.5 - Math.hypot(dx, dy), 1);
      if (cover > 0.1) cells.push(dy * stride + dx, Math.round(cover * opacity * 256));
    }
  }
  return { reach, cells: Int32Array.from(cells) };
}

/** A CSS colour as one pixel of an image. @param {string} colour */
export function pixelOf(colour) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  return new Int32Array(context.getImageData(0, 0, 1, 1).data.buffer)[0];
}

/** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Points} points */
export function painter(canvas, camera, points) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const all = Int32Array.from(points.x, (_, i) => i);
  const [xs, ys] = [Uint16Array.from(points.x), Uint16Array.from(points.y)];
  let image = new ImageData(1, 1);
  let ratio = 1;

  /** @param {Int32Array} which @param {Int32Array} colours @param {number} radius @param {number} opacity */
  function scatter(which, colours, radius, opacity) {
    const { width, height } = image;
    const pixels = new Int32Array(image.data.buffer);
    const { reach, cells } = stamp(radius * ratio, opacity, width);
    const { scale, left, top } = camera.view();
    for (let n = 0; n < which.length; n++) {
      const i = which[n];
      const x = ((xs[i] * scale + left) * ratio) | 0;
      const y = ((ys[i] * scale + top) * ratio) | 0;
      if (x < reach || y < reach || x >= width - reach || y >= height - reach) continue;
      // Red and blue blend in one multiplication, green in another.
      const redBlue = colours[i] & 0xff00ff;
      const green = colours[i] & 0xff00;
      for (let c = 0; c < cells.length; c += 2) {
        const at = y * width + x + cells[c];
        const over = cells[c + 1];
        const under = pixels[at];
        pixels[at] =
          0xff000000 |
          (((Math.imul(redBlue, over) + Math.imul(under & 0xff00ff, 256 - over)) >>> 8) & 0xff00ff) |
          (((green * over + (under & 0xff00) * (256 - over)) >>> 8) & 0xff00);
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
   * @param {Int32Array} [lit] the hits, before which the other points fade
   */
  return (background, colours, lit) => {
    ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [camera.width, camera.height].map((size) => Math.max(Math.round(size * ratio), 1));
    if (image.width !== width || image.height !== height) {
      image = new ImageData(width, height);
      Object.assign(canvas, { width, height });
    }
    new Int32Array(image.data.buffer).fill(background);
    const radius = radiusFor(all.length);
    scatter(all, colours, radius, lit ? 0.11 : 0.8);
    if (lit) scatter(lit, colours, Math.min(radiusFor(lit.length), radius + 1.6), 1);
    context.putImageData(image, 0, 0);
  };
}
