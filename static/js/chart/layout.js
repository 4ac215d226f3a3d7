// Where a chart's frame lies, and which ticks it has room for.

import { roundValues, show } from "./format.js";
import { textWidth } from "./labels.js";
import { theme } from "./theme.js";

/** @import { Layout } from "./backdrop.js" */
/** @import { Rect } from "./pen.js" */
/** @import { Stage } from "./plot.js" */

/** @param {number[]} values */
const widest = (values) => Math.max(0, ...values.map((value) => textWidth(show(value, 7))));

/**
 * Round values along an axis: as many as have room, and two if that can be done.
 * @param {number[]} range
 * @param {number} length in pixels
 * @param {(values: number[]) => number} extent that each label takes along the axis
 */
function ticksOf([low, high], length, extent) {
  let ticks = /** @type {number[]} */ ([]);
  for (let count = 1; count <= 7; count++) {
    const finer = roundValues(low, high, count), gap = ((finer[1] - finer[0]) / (high - low)) * length;
    if (gap < extent(finer) + (ticks.length < 2 ? 0.2 : 1.3) * theme.size) break;
    ticks = finer;
  }
  return ticks;
}

/**
 * The middle part of a frame in which both axes have one scale, or as nearly as leaves the chart large enough to read.
 * @param {Rect} rect
 * @param {number[][]} window
 * @returns {Rect}
 */
function inProportion(rect, [across, up]) {
  const shape = (across[1] - across[0]) / (up[1] - up[0]), least = 10 * theme.size;
  const width = Math.min(rect.width, Math.ceil(Math.max(least, rect.height * shape))), height = Math.min(rect.height, Math.ceil(Math.max(least, rect.width / shape)));
  return { x: rect.x + Math.floor((rect.width - width) / 2), y: rect.y + Math.floor((rect.height - height) / 2), width, height };
}

/**
 * @param {Stage} stage
 * @param {{width: number, height: number}} size
 * @returns {Layout}
 */
export function layOut({ option, window, stretch = 0, keepsShape, bare }, { width, height }) {
  const em = theme.size, unset = { window: [[0, 1], [0, 1]], ticks: [[], []] };
  if (bare) return { ...unset, rect: { x: 0, y: 0, width, height } };
  /** @param {number} labels the width of the upright axis's numbers */
  const beside = (labels) => {
    const x = Math.ceil(labels + (option.yAxis[0].name ? 1.9 : 0.6) * em), y = Math.ceil(0.6 * em);
    return { x, y, width: Math.max(1, Math.floor(width - x - 0.8 * em)), height: Math.max(1, Math.floor(height - y - 2.8 * em)) };
  };
  if (!window) return { ...unset, rect: beside(3.1 * em) };

  /** @param {number} labels */
  const attempt = (labels) => {
    const room = beside(labels), rect = keepsShape ? inProportion(room, window) : room;
    const scales = [(window[0][1] - window[0][0]) / rect.width, (window[1][1] - window[1][0]) / rect.height];
    const [across, up] = window.map(([low, high], k) => {
      const extra = Math.min(stretch, (Math.max(...scales) / scales[k] - 1) / 2) * (high - low);
      return [low - extra, high + extra];
    });
    // A number that would hang over the chart's right edge is left out.
    const fits = (/** @type {number} */ value) => rect.x + ((value - across[0]) / (across[1] - across[0])) * rect.width + widest([value]) / 2 <= width;
    return { rect, margin: room.x, window: [across, up], ticks: [ticksOf(across, rect.width, widest).filter(fits), ticksOf(up, rect.height, () => em)] };
  };
  // The margin follows the numbers, and the numbers follow the window that the margin leaves.
  return attempt(widest(attempt(2 * em).ticks[1]));
}
