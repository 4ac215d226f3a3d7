// Where a network's units and weights lie on its diagram.

import { textWidth } from "../chart/labels.js";
import { theme } from "../chart/theme.js";

/** @import { Pixel, Rect } from "../chart/pen.js" */
/** @import { Network, Unit } from "../chart/replies.js" */

/**
 * @typedef {object} Place
 * @property {Unit} unit
 * @property {number} layer
 * @property {Rect} box
 * @property {number} pitch the distance to the next unit of the layer
 * @property {number} lines how many lines of text have room under it
 */

/**
 * A parameter. A bias comes from nowhere, and starts and ends at its dot.
 * @typedef {{from?: Place, to: Place, start: Pixel, end: Pixel}} Link
 */

/** @typedef {{rect: Rect, column: number, places: Place[], links: Link[]}} Plan Column is the width of a layer. Links are in the order of the parameters. */

/**
 * Each layer has an equal share of the width, as its buttons have.
 * @param {Network} network
 * @param {Rect} rect
 * @returns {Plan}
 */
export function planOf({ layers, biased }, rect) {
  const em = theme.size, column = rect.width / layers.length, largest = Math.min(6.4 * em, 0.56 * column);
  const placed = layers.map((units, layer) => {
    const room = rect.height / units.length, isNamed = units.some(({ symbol, title }) => title !== symbol) && column > 4 * em;
    // Words may take room from a picture for as long as that can still be read.
    const widest = isNamed ? Math.max(...units.map(({ title }) => textWidth(title))) : 0, needed = widest < column - 0.4 * em ? 1 : widest < 1.4 * column ? 2 : 3;
    const lines = [3, 2, 1].find((count) => count <= needed && room - (1.2 * count + 0.4) * em >= Math.min(largest, (isNamed ? 2.2 : 3) * em)) ?? 0;
    const words = lines && (1.2 * lines + 0.4) * em, size = Math.max(1, Math.floor(Math.min(largest, lines ? room - words : 0.86 * room)));
    // A picture that has to be low is drawn wider, so that it can still be read.
    const width = Math.floor(Math.max(size, Math.min(2 * size, 2.8 * em, 0.4 * column)));
    const pitch = Math.min(room, 1.5 * size + words), x = Math.round(rect.x + (layer + 0.5) * column - width / 2);
    // A layer is centred on its pictures, unless that would push its last words out.
    const span = pitch * (units.length - 1) + size, top = rect.y + Math.min((rect.height - span) / 2, rect.height - span - words + 0.05 * em);
    return units.map((unit, i) => ({ unit, layer, pitch, lines, box: { x, y: Math.round(top + i * pitch), width, height: size } }));
  });
  const links = placed.slice(1).flatMap((places, before) => places.flatMap((to) => {
    const { x, y, height } = to.box;
    /** @type {Pixel} */
    const dot = [x, Math.min(y + height, rect.y + rect.height - Math.min(8 * theme.weight, height / 4))]; // never cut off
    /** @type {Link[]} */
    const weights = placed[before].map((from, k, all) => ({
      from, to,
      start: [from.box.x + from.box.width, from.box.y + from.box.height / 2],
      end: [x, y + height * (0.5 + (0.5 * (k + 0.5 - all.length / 2)) / all.length)], // fanned out, so that each can be told from the next
    }));
    return biased ? [{ to, start: dot, end: dot }, ...weights] : weights;
  }));
  return { rect, column, places: placed.flat(), links };
}

/**
 * The parameter under a pixel, or −1. A unit's picture stands for its bias.
 * @param {Plan} plan
 * @param {Pixel} pixel
 */
export function linkAt({ links }, [x, y]) {
  const distances = links.map(({ from, to: { box }, start, end }) => {
    if (!from) return x > box.x - 3 && x < box.x + box.width && y > box.y && y < box.y + box.height + 3 ? 0 : Infinity;
    const across = end[0] - start[0], down = end[1] - start[1];
    return x < start[0] || x > end[0] ? Infinity : Math.abs((x - start[0]) * down - (y - start[1]) * across) / Math.hypot(across, down);
  });
  const least = Math.min(...distances);
  return least < theme.size ? distances.indexOf(least) : -1;
}
