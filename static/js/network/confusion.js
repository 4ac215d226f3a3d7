// Many classes on other than two features: how many training rows of each class are taken for each.

import { textWidth } from "../chart/labels.js";
import { theme } from "../chart/theme.js";
import { cutTo } from "./words.js";

/** @import { Painter } from "../chart/plot.js" */
/** @import { Fit, Step } from "../chart/replies.js" */

/**
 * True classes go down and predicted ones across, each by the letter of its output.
 * @param {Fit} fit
 * @param {string[]} letters
 * @param {Step} step
 * @param {string} counted what the numbers count
 * @returns {Painter}
 */
export function confusionPainter({ key = [], names }, letters, { model: { counts = [] } }, counted) {
  return ({ pen, rect }) => {
    const em = theme.size, size = key.length, labels = key.map(({ name }, k) => cutTo(`${letters[k]}: ${name}`, rect.width / 3));
    const left = 2 * em + Math.max(...labels.map(textWidth)), width = (rect.width - left - 0.3 * em) / size, height = (rect.height - 3 * em) / size, top = 0.3 * em;
    pen.text(names[0], [left + (size * width) / 2, rect.height - 0.7 * em], { colour: theme.ink });
    pen.text(names[1], [0.7 * em, top + (size * height) / 2], { colour: theme.ink, rotation: Math.PI / 2 });
    const rows = key.flatMap((actual, row) => {
      const own = counts.slice(row * size, (row + 1) * size), total = own.reduce((sum, count) => sum + count, 0);
      if (height > 0.8 * em) pen.text(labels[row], [left - 0.3 * em, top + (row + 0.5) * height], { align: "right", halo: false });
      pen.text(letters[row], [left + (row + 0.5) * width, top + size * height + 0.7 * em]);
      return own.map((count, column) => {
        const x = left + column * width, y = top + row * height, at = /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
        const ink = count ? { fill: row === column ? theme.converged : theme.error, opacity: 0.15 + (0.4 * count) / total } : { stroke: theme.line };
        pen.path(ink, (path) => path.rect(x + 1, y + 1, width - 2, height - 2));
        if (count && height > 0.9 * em && textWidth(String(count)) < width) pen.text(String(count), at, { colour: theme.ink, bold: true, halo: false });
        return { at, cells: [actual.name, key[column].name, String(count)] };
      });
    });
    return () => ({ heads: [names[1], names[0], counted], rows });
  };
}
