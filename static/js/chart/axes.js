// Axes whose range moves with the run.

import { roundValues, show, tenTo } from "./format.js";
import { theme } from "./theme.js";

/** @import { Plot } from "./plot.js" */
/** @import { Shown } from "./trail.js" */

/** @typedef {(value: number) => number} Scale */

/** @param {Shown[]} runs */
const lastOf = (runs) => Math.max(1, ...runs.map((run) => run.frame.last));

/**
 * A very long run gets a log scale, or its first steps would be one line.
 * @param {Shown[]} runs
 * @returns {Scale}
 */
export function stepScale(runs) {
  return lastOf(runs) > 5000 ? (step) => Math.log10(1 + step) : (step) => step;
}

/**
 * Sets up the step axis.
 * @param {Plot} plot
 * @param {Shown[]} runs
 * @returns {Scale}
 */
export function stepAxis(plot, runs) {
  const last = lastOf(runs), scale = stepScale(runs), isLog = scale(last) < last;
  plot.window = [[0, scale(last)], plot.window[1]];
  const steps = isLog ? [0, 10, 100, 1000, 10000].filter((step) => step <= last) : roundValues(0, last, plot.rect.width / (4.5 * theme.size), 1);
  plot.ticks(0, steps.map((step) => [scale(step), step > 1000 && isLog ? tenTo(4) : String(step)]));
  const [x] = plot.at(scale(Math.max(...runs.map((run) => run.step.at))), 0);
  plot.pen.lines({ stroke: theme.muted, dash: [3, 3] }, [[x, plot.rect.y], [x, plot.rect.y + plot.rect.height]]);
  return scale;
}

/**
 * @param {Plot} plot
 * @param {number} low
 * @param {number} high
 */
export function linearAxis(plot, low, high) {
  const room = Math.max(0.05 * high - 0.05 * low, 1e-3 * Math.abs(high)) || 1;
  plot.window = [plot.window[0], [low === 0 ? 0 : low - room, high + room]];
  const ticks = roundValues(plot.window[1][0], plot.window[1][1], plot.rect.height / (2.4 * theme.size));
  plot.ticks(1, ticks.map((value) => [value, show(value)]));
}

/**
 * @param {Plot} plot
 * @param {number} low a power of ten
 * @param {number} high
 * @param {boolean} [isFloor] whether lower values are drawn at low
 */
export function logAxis(plot, low, high, isFloor = false) {
  const room = Math.max(0.04 * (high - low), 0.01), count = plot.rect.height / (2.2 * theme.size);
  plot.window = [plot.window[0], [low - room, high + room]];
  if (high - low > 2.5) {
    const powers = roundValues(isFloor ? low + (high - low) / count : low - room, high + room, count, 1);
    if (isFloor) plot.ticks(1, [[low, `≤${tenTo(low)}`]]);
    return plot.ticks(1, powers.map((power) => [power, Math.abs(power) < 4 ? show(10 ** power) : tenTo(power)]));
  }
  const decades = [0, 1, 2, 3].flatMap((k) => (high - low > 1.5 ? [1, 3] : [1, 2, 5]).map((digit) => digit * 10 ** (Math.floor(low) + k)));
  const losses = high - low > 0.7 ? decades : roundValues(10 ** (low - room), 10 ** (high + room), count);
  plot.ticks(1, losses.flatMap((loss) => (Math.abs(Math.log10(loss) - (low + high) / 2) <= (high - low) / 2 + room ? [[Math.log10(loss), show(loss)]] : [])));
}
