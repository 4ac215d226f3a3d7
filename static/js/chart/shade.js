// Small pictures that come as letters (see chart.Tiles), and the shading of a network's data chart with one.

import { make } from "../common/dom.js";
import { theme } from "./theme.js";

/** @import { Rect } from "./pen.js" */
/** @import { Plot } from "./plot.js" */

/** The highest level. The lowest is its negative. */
export const fullLevel = 16;

/**
 * @param {string} letters
 * @param {number} point
 */
export const levelAt = (letters, point) => letters.charCodeAt(point) - 110;

/** @param {string} colour written as rgb(…) */
export const channels = (colour) => (colour.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);

/** @type {Map<number, CanvasRenderingContext2D>} By width. Resizing a canvas costs more than keeping a few. */
const spares = new Map();

/**
 * Draws square pictures, enlarged smoothly. Their outer points lie on the edges of their boxes, so half of each is left out.
 * @param {CanvasRenderingContext2D} context
 * @param {ImageData} image the pictures, one below another
 * @param {Rect[]} boxes
 */
export function enlarge(context, image, boxes) {
  const side = image.width, spare = spares.get(side) ?? /** @type {CanvasRenderingContext2D} */ (make("canvas", { width: side, height: side }).getContext("2d"));
  spares.set(side, spare);
  if (spare.canvas.height < image.height) spare.canvas.height = image.height;
  spare.putImageData(image, 0, 0);
  boxes.forEach(({ x, y, width, height }, i) => context.drawImage(spare.canvas, 0.5, i * side + 0.5, side - 1, side - 1, x, y, width, height));
}

/**
 * Colours each point as its likeliest class, the more deeply the further that leads. One output alone has the colours of its sign.
 * @param {Plot} plot
 * @param {number[][]} window that the pictures cover
 * @param {string[]} chances a picture for each output
 * @param {string[]} classColours
 * @returns {(context: CanvasRenderingContext2D) => void}
 */
export function shading(plot, [across, up], chances, classColours) {
  const [x, y] = plot.at(across[0], up[1]), [right, bottom] = plot.at(across[1], up[0]), isSigned = chances.length === 1;
  const colours = (isSigned ? [theme.positive, theme.negative] : classColours).map(channels), side = Math.sqrt(chances[0].length);
  // On a dark page, amber at the same depth would be mud.
  const depth = (isSigned ? 80 : 56) * (channels(theme.panel)[0] < 128 ? 0.6 : 1);
  return (context) => {
    const image = new ImageData(side, side), { data } = image;
    for (let point = 0; point < side * side; point++) {
      let best = 0, first = levelAt(chances[0], point), second = 0;
      for (let k = 1; k < chances.length; k++) {
        const level = levelAt(chances[k], point);
        second = Math.max(second, Math.min(first, level));
        if (level > first) [best, first] = [k, level];
      }
      const colour = colours[first < 0 ? 1 : best];
      for (let k = 0; k < 3; k++) data[4 * point + k] = colour[k];
      data[4 * point + 3] = (depth * Math.abs(first - second)) / fullLevel;
    }
    enlarge(context, image, [{ x, y, width: right - x, height: bottom - y }]);
  };
}
