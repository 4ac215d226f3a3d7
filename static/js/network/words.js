// Names that must fit their room.

import { textWidth } from "../chart/labels.js";

/**
 * @param {string} words
 * @param {number} width
 */
export function cutTo(words, width) {
  let letters = [...words].slice(0, 80);
  while (letters.length > 1 && textWidth(letters.join("")) > width) letters = [...letters.slice(0, -2), "…"];
  return letters.join("");
}
