// Finding room for labels, clear of the lines, the marks and each other.

import { theme } from "./theme.js";

/** @import { Pixel, Rect } from "./pen.js" */

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
let ruledFor = { font: "", size: 0 };
/** @type {Map<string, number>} Most words are the same from one frame to the next. */
const widths = new Map();

/**
 * The width of one line of bold text.
 * @param {string} content
 */
export function textWidth(content) {
  if (ruledFor !== theme || widths.size > 1000) {
    ruler.font = `600 ${(ruledFor = theme).size}px ${theme.font}`;
    widths.clear();
  }
  const width = widths.get(content) ?? ruler.measureText(content).width;
  widths.set(content, width);
  return width;
}

const sides = [[1, 0], [0, -1], [0, 1], [-1, 0], [1, -1], [1, 1], [-1, -1], [-1, 1]];

/** @typedef {(width: number, height: number) => Pixel[]} Places The centres to try for a label of that size, the best first. */

/**
 * @param {Pixel} mark
 * @param {boolean} isLed then there is room for a line to the mark. A level one would read as a minus
 * @returns {Places}
 */
export function around([x, y], isLed) {
  const reaches = [0.9, 1.7, 2.8, 4.5].slice(isLed ? 1 : 0), ways = isLed ? sides.filter(([, down]) => down) : sides;
  return (width, height) => reaches.flatMap((ems) => ways.map(([across, down]) =>
    /** @type {Pixel} */ ([x + across * (ems * theme.size + width / 2), y + down * (0.7 * ems * theme.size + height / 2)])));
}

/**
 * The corners, and then the lines next to them, for a remark that finds the corners taken.
 * @param {Rect} bounds
 * @returns {Places}
 */
export function inCorners({ y, height: room }) {
  return (_, height) => [0, 1, 2, 3].flatMap((lines) => {
    const inset = height / 2 + lines * (1.2 * theme.size + cell / 2);
    return [y + inset, y + room - inset].flatMap((middle) => /** @type {Pixel[]} */ ([[-1e6, middle], [1e6, middle]]));
  });
}

/**
 * The point of a box that is nearest to a mark.
 * @param {Rect} box
 * @param {Pixel} mark
 * @returns {Pixel}
 */
export function nearestIn({ x, y, width, height }, mark) {
  return [Math.max(x, Math.min(x + width, mark[0])), Math.max(y, Math.min(y + height, mark[1]))];
}

/** @type {(a: Pixel, b: Pixel) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Cells of the map of ink are this many pixels wide, and there are this many on a side. */
const cell = 6, side = 400;

/** How much each part of a chart would mind being written over. */
export class Room {
  #cost = new Uint8Array(side * side);

  /** @param {Room} [under] */
  reset(under) {
    if (under) this.#cost.set(under.#cost);
    else this.#cost.fill(0);
  }

  /** @param {Pixel[]} line */
  cross(line) {
    for (let i = 1; i < line.length; i++) {
      const [x, y] = line[i - 1], across = line[i][0] - x, down = line[i][1] - y;
      const count = Math.min(side, Math.ceil(Math.max(Math.abs(across), Math.abs(down)) / cell));
      for (let k = 0; k < count; k++) this.#cost[Math.floor((y + (down * k) / count) / cell) * side + Math.floor((x + (across * k) / count) / cell)] |= 2;
    }
  }

  /** @param {Rect} box */
  take(box) {
    this.#visit(box, (i) => (this.#cost[i] |= 16));
  }

  /**
   * Finds the best free place for a label.
   * @param {string} content
   * @param {Places} places
   * @param {Rect} bounds
   * @param {(box: Rect) => boolean} [misleads] such a place is as bad as one on a small mark
   */
  place(content, places, bounds, misleads) {
    const rows = content.split("\n"), width = Math.max(...rows.map(textWidth)), height = rows.length * 1.2 * theme.size;
    let best = bounds, least = Infinity;
    for (const [rank, [x, y]] of places(width, height).entries()) {
      if (least <= rank / 2) break;
      const box = {
        x: Math.max(bounds.x + 3, Math.min(bounds.x + bounds.width - width - 3, x - width / 2)),
        y: Math.max(bounds.y + 2, Math.min(bounds.y + bounds.height - height - 2, y - height / 2)),
        width, height,
      };
      let cost = rank / 2 + (misleads?.(box) ? 32 : 0);
      this.#visit(box, (i) => (cost += this.#cost[i]));
      if (cost < least) [best, least] = [box, cost];
    }
    return best;
  }

  /** @param {Rect} box of a label, which keeps others a little way off */
  fill({ x, y, width, height }) {
    this.take({ x: x - cell, y: y - cell / 2, width: width + 2 * cell, height: height + cell });
  }

  /**
   * Whether more than a corner of a box lies on labels and marks.
   * @param {Rect} box
   */
  isTaken(box) {
    let balance = 0;
    this.#visit(box, (i) => (balance += this.#cost[i] & 16 ? 5 : -1));
    return balance > 0;
  }

  /**
   * @param {Rect} box
   * @param {(index: number) => unknown} visit
   */
  #visit({ x, y, width, height }, visit) {
    const [left, right, top, bottom] = [x, x + width, y, y + height].map((edge) => Math.max(0, Math.min(side, Math.round(edge / cell))));
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) visit(row * side + column);
    }
  }
}

/**
 * Where along a chart one of several lines is furthest from the others, as a share of its width.
 * @param {((across: number) => number)[]} heights of each line, as shares of the chart's height
 * @param {number} k
 */
export function clearestPlace(heights, k) {
  let best = 0.5, widest = -Infinity;
  for (const across of [0.85, 0.7, 0.55, 0.4, 0.25, 0.12]) {
    const own = heights[k](across), gaps = heights.flatMap((other, i) => (i === k ? [] : [Math.abs(other(across) - own) || 0]));
    const gap = own >= 0 && own <= 1 ? Math.min(0.25, ...gaps) : -1;
    if (gap > widest + 0.01) [best, widest] = [across, gap];
  }
  return best;
}
