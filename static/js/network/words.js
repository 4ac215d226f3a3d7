// Words on a crowded diagram.

import { textWidth } from "../chart/labels.js";
import { theme } from "../chart/theme.js";

/** @import { Pen, Pixel } from "../chart/pen.js" */

/**
 * @param {string} words
 * @param {number} width
 */
export function cutTo(words, width) {
  let letters = [...words].slice(0, 80);
  while (letters.length > 1 && textWidth(letters.join("")) > width) letters = [...letters.slice(0, -2), "…"];
  return letters.join("");
}

/**
 * Writes on a patch of the panel's colour, which hides the lines and pictures under it.
 * @param {Pen} pen
 * @param {string} words
 * @param {Pixel} centre
 * @param {string} colour
 */
export function tag(pen, words, [x, y], colour) {
  const width = textWidth(words) + 0.3 * theme.size, height = 1.15 * theme.size;
  pen.reserveBox({ x: x - width / 2, y: y - height / 2, width, height });
  pen.path({ fill: theme.panel, opacity: 0.92 }, (path) => path.rect(x - width / 2, y - height / 2, width, height));
  pen.text(words, [x, y], { colour, bold: true, halo: false });
}
