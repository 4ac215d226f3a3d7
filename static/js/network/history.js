// A network's charts by step: its accuracy, its gradient in each layer, and its sharpness.

import { linearAxis, logAxis, stepAxis } from "../chart/axes.js";
import { heightAt, inside } from "../chart/clip.js";
import { show } from "../chart/format.js";
import { clearestPlace } from "../chart/labels.js";
import { blend, theme } from "../chart/theme.js";
import { colourOf, countBefore } from "../chart/trail.js";
import { text } from "../common/dom.js";

/** @import { Scale } from "../chart/axes.js" */
/** @import { Ink } from "../chart/pen.js" */
/** @import { Painter, Plot } from "../chart/plot.js" */
/** @import { History } from "../chart/replies.js" */
/** @import { Shown } from "../chart/trail.js" */

/** @typedef {{run: Shown, kind: string, label: string, name: string, ink: Ink, steps: number[], values: number[]}} Line The name tells it from all others, and the label is written on it. */

/**
 * The last step of a run that may be shown.
 * @param {Shown} run
 */
const lastKnown = ({ frame: { path } }) => path.steps[path.steps.length - 1];

/**
 * Among several runs, a colour is a run's. A run alone tells its lines apart by colour too.
 * @param {Shown} run
 * @param {string} kind
 * @param {number} depth from 0 at the first layer to 1 at the last
 * @returns {Ink}
 */
function inkOf(run, kind, depth) {
  if (kind === "validation") return { stroke: run.label ? colourOf(run) : theme.validation, width: 2, dash: [6, 3] };
  if (kind === "limit") return { stroke: run.label ? colourOf(run) : theme.ink, width: 1.5, dash: [7, 4] };
  if (kind !== "layer") return { stroke: colourOf(run), width: 2.2 };
  return { stroke: blend(run.label ? colourOf(run) : theme.gradient, theme.muted, depth), width: 3 - 1.7 * Math.sqrt(depth) };
}

/**
 * @param {Shown} run
 * @param {History} history
 * @param {boolean} leads
 * @returns {Line[]}
 */
function linesOf(run, { steps, lines }, leads) {
  const known = countBefore(steps, lastKnown(run) + 1);
  return lines.flatMap(({ kind, label, values }, k) => {
    if (!known || (kind === "layer" && k > 0 && !leads)) return [];
    const name = [run.label, label].filter(Boolean).join(", "), isLevel = kind === "limit" && values.every((value) => value === values[0]);
    const line = { run, kind, name, ink: inkOf(run, kind, k / Math.max(1, lines.length - 1)), steps: steps.slice(0, known), values: values.slice(0, known) };
    if (isLevel) return { ...line, label: `${label} = ${show(values[0], 3)}`, steps: [0, Math.max(1, run.frame.last)], values: [values[0], values[0]] };
    // The colours run in order, so among many layers the two ends are enough.
    if (kind === "layer" && lines.length > 4 && k % (lines.length - 1)) return { ...line, label: "" };
    if (!run.label || kind === "limit") return { ...line, label: lines.length > 1 ? label : "" };
    return { ...line, label: kind === "layer" ? (k ? label : name) : k ? "" : run.label };
  });
}

/** @param {Line[]} lines */
const valuesOf = (lines) => lines.flatMap(({ values }) => values);

/** @type {Record<string, (plot: Plot, lines: Line[]) => Scale>} */
const upright = {
  accuracies(plot, lines) {
    linearAxis(plot, Math.min(50, ...valuesOf(lines)), 100);
    return (percent) => percent;
  },
  // The axis stops a little way above the start, so that a run that blows up does not flatten the rest.
  gradients(plot, lines) {
    const top = Math.log10(Math.max(...lines.map(({ values }) => values[0])) || 1), floor = Math.floor(top) - 12;
    /** @type {Scale} */
    const scale = (length) => Math.max(floor, Math.log10(length));
    const heights = valuesOf(lines).map(scale), low = Math.min(top, ...heights);
    logAxis(plot, low, Math.min(top + 6, Math.max(top, ...heights)), low === floor);
    return scale;
  },
  // A limit far above would flatten the curve, and a curve far above would hide the limit.
  sharpness(plot, lines) {
    const curves = lines.filter(({ kind }) => kind !== "limit"), limits = lines.filter(({ kind }) => kind === "limit").map(({ values }) => Math.min(...values));
    const start = Math.max(0, ...curves.map(({ values }) => values[0]));
    const high = Math.min(Math.max(0, ...valuesOf(curves)), limits.length ? 4 * Math.max(start, ...limits) : Infinity);
    linearAxis(plot, Math.min(0, Math.max(-high, Math.min(...valuesOf(curves)))), 1.1 * Math.max(high, ...limits.filter((limit) => limit < 8 * high)));
    return (value) => value;
  },
};

/**
 * @param {Plot} plot
 * @param {Line} line
 * @param {number[][]} points
 */
function drawLine(plot, { run, kind, ink, steps }, points) {
  if (kind === "limit") return plot.curve(ink, points);
  // The dot is at the last step that was measured.
  const passed = countBefore(steps, run.step.at + 1), here = points[passed - 1];
  plot.curve({ ...ink, width: 1.2, opacity: 0.35 }, points.slice(passed - 1));
  plot.curve(ink, points.slice(0, passed));
  if (!inside(here)) return;
  plot.pen.dots({ fill: ink.stroke, stroke: theme.panel, width: 3 }, 3.5, plot.pixel(here));
  plot.pen.reserve(plot.pixel(here), 4 * theme.weight);
}

/**
 * @param {string} name of the panel
 * @param {Shown[]} runs the leading one last
 * @param {History[]} histories one for each run
 * @returns {Painter}
 */
export function historyPainter(name, runs, histories) {
  return (plot) => {
    const lines = runs.flatMap((run, i) => linesOf(run, histories[i], i === runs.length - 1));
    const across = stepAxis(plot, runs), up = upright[name](plot, lines);
    const curves = lines.map(({ steps, values }) => values.map((value, i) => plot.share(across(steps[i]), up(value))));
    const heights = curves.map((points) => (/** @type {number} */ x) => heightAt(points, x));
    lines.forEach((line, k) => {
      drawLine(plot, line, curves[k]);
      const x = Math.min(curves[k][curves[k].length - 1][0], clearestPlace(heights, k)), y = curves[k].length > 1 ? heights[k](x) : curves[k][0][1];
      // The loss chart names the runs, and a small chart would be lost under many names.
      if (line.label && (runs.length < 4 || !plot.isSmall)) plot.pen.label(y > 1 ? `${line.label} ↑` : line.label, plot.pixel([x, Math.max(0, Math.min(1, y))]), line.ink.stroke ?? "", plot.rect);
    });
    return () => ({
      heads: [text("script.mark"), text("script.step"), histories[histories.length - 1].name],
      rows: lines.flatMap((line, k) => line.values.map((value, i) => ({ at: plot.pixel(curves[k][i]), cells: [line.name, String(line.steps[i]), show(value)] }))),
    });
  };
}
