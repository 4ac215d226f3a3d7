// The loss by step.

import { text } from "../common/dom.js";
import { linearAxis, logAxis, stepAxis } from "./axes.js";
import { clipSegment, heightAt, inside } from "./clip.js";
import { exact, show } from "./format.js";
import { clearestPlace } from "./labels.js";
import { drawRates } from "./rates.js";
import { theme } from "./theme.js";
import { areMany, colourOf, countBefore } from "./trail.js";

/** @import { Scale } from "./axes.js" */
/** @import { Painter, Plot } from "./plot.js" */
/** @import { Shown } from "./trail.js" */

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
    drawRates(plot, runs, across);
    const lines = runs.map(({ frame: { path } }) => path.steps.map((step, i) => share(step, path.loss[i])));
    const heights = lines.map((line) => (/** @type {number} */ x) => heightAt(line, x));
    for (const [k, run] of runs.entries()) {
      const { steps, loss, validation } = run.frame.path, colour = colourOf(run), width = run.frame.verdict === "oscillating" ? 1 : 2.2;
      const points = lines[k], before = countBefore(steps, run.step.at);
      const here = share(run.step.at, run.step.here[2]), end = points[points.length - 1];
      if (validation) {
        const held = validation.map((value, i) => share(steps[i], value));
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
      if (words.length) pen.label(words.join("\n"), leaving ? leaving[1] : plot.pixel([x, heights[k](x)]), colour, plot.rect, { isSpare: areMany(runs) });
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
        cells: [label, String(step), exact(path.loss[i]), path.validation?.[i] === undefined ? "" : exact(path.validation[i])],
      }))),
    });
  };
}
