// The charts against the step: the loss, and the weights.

import { text } from "../common/dom.js";
import { clipSegment, heightAt, inside } from "./clip.js";
import { exact, roundValues, show, tenTo } from "./format.js";
import { clearestPlace } from "./labels.js";
import { theme } from "./theme.js";
import { colourOf, countBefore } from "./trail.js";

/** @import { Painter, Plot } from "./plot.js" */
/** @import { Shown } from "./replies.js" */

/** @typedef {(value: number) => number} Scale */

/**
 * Sets up the step axis. A very long run gets a log scale, or its first steps would be one line.
 * @param {Plot} plot
 * @param {Shown[]} runs
 * @returns {Scale}
 */
function stepAxis(plot, runs) {
  const last = Math.max(1, ...runs.map((run) => run.frame.last)), isLog = last > 5000;
  /** @type {Scale} */
  const scale = (step) => (isLog ? Math.log10(1 + step) : step);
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
function linearAxis(plot, low, high) {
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
function logAxis(plot, low, high, isFloor = false) {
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

/**
 * Sets up the loss axis. Unless a run is alone on a log scale, the axis stops a little way above the start,
 * so that one that blows up does not flatten the rest.
 * @param {Plot} plot
 * @param {Shown[]} runs
 * @param {boolean} isLog
 * @returns {Scale}
 */
function lossAxis(plot, runs, isLog) {
  const losses = runs.flatMap(({ frame: { path } }) => [path.loss, path.validation ?? []]);
  const low = Math.min(...losses.map((line) => Math.min(...line))), high = Math.max(...losses.map((line) => Math.max(...line)));
  const start = Math.max(...runs.map((run) => run.frame.path.loss[0]));
  if (!isLog) {
    const reach = 3 * Math.abs(start) + (low < 0 ? 10 : 0) || high;
    linearAxis(plot, Math.min(0, Math.max(low, start - reach)), Math.min(high, start + reach));
    return (loss) => loss;
  }
  const floor = Math.floor(Math.log10(start)) - 12;
  /** @type {Scale} */
  const scale = (loss) => Math.max(floor, Math.log10(loss));
  logAxis(plot, scale(low), runs.length > 1 ? Math.min(scale(high), scale(start) + 3) : scale(high), scale(low) === floor);
  return scale;
}

/**
 * A surface's loss can be negative, which a log scale cannot show.
 * @param {Shown[]} runs
 */
export function suitsLogScale(runs) {
  return runs.every(({ frame: { path } }) => path.loss[0] > 0 && Math.min(...path.loss) >= 0);
}

/**
 * @param {Shown[]} runs the leading one last
 * @param {boolean} isLog
 * @returns {Painter}
 */
export function lossPainter(runs, isLog) {
  return (plot) => {
    const { pen } = plot, across = stepAxis(plot, runs), up = lossAxis(plot, runs, isLog);
    /** @type {(step: number, loss: number) => number[]} */
    const share = (step, loss) => plot.share(across(step), up(loss));
    const lines = runs.map(({ frame: { path } }) => path.steps.map((step, i) => share(step, path.loss[i])));
    const heights = lines.map((line) => (/** @type {number} */ x) => heightAt(line, x));
    for (const [k, run] of runs.entries()) {
      const { steps, loss, validation } = run.frame.path, colour = colourOf(run), width = run.frame.verdict === "oscillating" ? 1 : 2.2;
      const points = lines[k], before = countBefore(steps, run.step.at);
      const here = share(run.step.at, run.step.here[2]), end = points[points.length - 1];
      if (validation) {
        const held = steps.map((step, i) => share(step, validation[i]));
        plot.curve({ stroke: run.label ? colour : theme.validation, width: 2, dash: [6, 3] }, held);
        if (!run.label) pen.label(text("script.validation"), plot.pixel(held[held.length - 1]), theme.validation, plot.rect);
      }
      plot.curve({ stroke: colour, width: 1.2, opacity: 0.35 }, [here, ...points.slice(before)]);
      plot.curve({ stroke: colour, width }, [...points.slice(0, before), here]);
      if (inside(here)) {
        pen.dots({ fill: colour, stroke: theme.panel, width: 3 }, 4.5, plot.pixel(here));
        pen.reserve(plot.pixel(here), 5 * theme.weight);
      }
      const exit = inside(end) ? -1 : points.findLastIndex(inside);
      const leaving = exit >= 0 && clipSegment(points[exit], points[exit + 1])?.map(plot.pixel);
      if (leaving) {
        pen.arrow(colour, leaving[0], leaving[1], 2.2);
        pen.reserve(leaving[1], 12 * theme.weight);
      }
      const name = run.label || (validation ? text("script.training") : "");
      const words = [name, leaving ? text("script.reaches", { loss: show(loss[loss.length - 1], 2) }) : ""].filter(Boolean);
      const x = run.label ? Math.min(end[0], clearestPlace(heights, k)) : end[0];
      if (words.length) pen.label(words.join("\n"), leaving ? leaving[1] : plot.pixel([x, heights[k](x)]), colour, plot.rect);
    }
    for (const mark of runs[runs.length - 1].frame.marks) {
      if (!inside(share(mark.step, mark.loss))) continue;
      const at = plot.pixel(share(mark.step, mark.loss));
      pen.dots({ fill: theme.panel, stroke: theme.ink, width: 4 }, 3, at);
      pen.reserve(at, 5 * theme.weight);
      pen.label(mark.label, at, theme.ink, plot.rect);
    }
    return () => ({
      heads: [text("script.mark"), text("script.step"), text("script.loss"), text("script.validation")],
      rows: runs.flatMap(({ label, frame: { path } }) => path.steps.map((step, i) => ({
        at: plot.pixel(share(step, path.loss[i])),
        cells: [label, String(step), exact(path.loss[i]), path.validation ? exact(path.validation[i]) : ""],
      }))),
    });
  };
}

/**
 * @param {Shown} run
 * @param {string[]} symbols
 * @param {number[]} axes the two parameters on the map, which stand out
 * @returns {Painter}
 */
export function weightsPainter(run, symbols, axes) {
  return (plot) => {
    const { steps, lines } = run.frame.weights ?? { steps: [], lines: [] }, across = stepAxis(plot, [run]);
    linearAxis(plot, Math.min(...lines.map((line) => Math.min(...line))), Math.max(...lines.map((line) => Math.max(...line))));
    const curves = lines.map((line) => line.map((value, i) => plot.at(across(steps[i]), value)));
    const named = lines.length <= 6 ? lines.map((_, j) => j) : axes;
    plot.pen.lines({ stroke: theme.data, opacity: lines.length > 20 ? 0.3 : 0.6 }, ...curves.filter((_, j) => !axes.includes(j)));
    plot.pen.lines({ stroke: theme.run, width: 2.2 }, ...axes.map((j) => curves[j]));
    for (const j of named) plot.pen.label(symbols[j], curves[j][steps.length - 1], axes.includes(j) ? theme.run : theme.data, plot.rect);
    return () => ({
      heads: [text("script.mark"), text("script.step"), text("script.value")],
      rows: lines.flatMap((line, j) => line.map((value, i) => ({ at: curves[j][i], cells: [symbols[j], String(steps[i]), exact(value)] }))),
    });
  };
}

/**
 * Steps to converge against the rate, on log scales.
 * @param {import("./replies.js").Sweep} sweep
 * @param {number[]} rates
 * @param {number} alpha
 * @returns {Painter}
 */
export function sweepPainter({ stops, steps, fastest }, rates, alpha) {
  return (plot) => {
    const range = [rates[0], rates[rates.length - 1]].map(Math.log10), heights = steps.map((count) => Math.log10(Math.max(1, count)));
    plot.window = [range, plot.window[1]];
    plot.ticks(0, roundValues(range[0], range[1], 6, 1).map((power) => [power, show(10 ** power)]));
    logAxis(plot, Math.min(...heights, 1), Math.max(...heights, 1.5));
    const points = stops.map((stop, i) => plot.at(Math.log10(rates[stop]), heights[i]));
    plot.pen.lines({ stroke: theme.converged, width: 2 }, points);
    plot.pen.dots({ fill: theme.converged }, 2.5, ...points);
    plot.curve({ stroke: theme.run, width: 2 }, [0, 1].map((up) => [plot.share(Math.log10(alpha), 0)[0], up]));
    const note = stops.length ? `α = ${show(rates[fastest])}: ${steps[stops.indexOf(fastest)]}` : text("script.none_converge");
    plot.pen.label(note, points[stops.indexOf(fastest)] ?? plot.pixel([0, 0.5]), theme.ink, plot.rect);
    return () => ({
      heads: ["α", text("script.steps_needed")],
      rows: stops.map((stop, i) => ({ at: points[i], cells: [exact(rates[stop]), String(steps[i])] })),
    });
  };
}
