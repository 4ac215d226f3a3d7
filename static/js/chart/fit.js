// The data, with the model at this step and its errors.

import { text } from "../common/dom.js";
import { isTight } from "./backdrop.js";
import { clipSegment, heightAt, inside } from "./clip.js";
import { exact } from "./format.js";
import { clearestPlace } from "./labels.js";
import { ringTracer } from "./map.js";
import { shading } from "./shade.js";
import { theme } from "./theme.js";
import { areMany, colourOf } from "./trail.js";

/** @import { Share } from "./clip.js" */
/** @import { Held, Painter, Plot, Readings, Stage } from "./plot.js" */
/** @import { Fit } from "./replies.js" */
/** @import { Role } from "./theme.js" */
/** @import { Shown } from "./trail.js" */

/**
 * @param {Fit} fit
 * @returns {Stage}
 */
export function fitStage(fit) {
  const ground = (/** @type {Plot} */ plot) => {
    const ink = { stroke: theme.muted, dash: [4, 4] };
    if (fit.kind === "predicted") plot.curve(ink, fit.logistic ? [plot.share(0.5, -1), plot.share(0.5, 2)] : [[0, 0], [1, 1]], plot.ground);
    else fit.x.forEach((x, i) => plot.ground.reserve(plot.at(x, fit.y[i]), 4 * theme.weight));
  };
  // Features of about one range are taken to have one unit, so that a ring is drawn round.
  const [across, up] = fit.window.map(([low, high]) => high - low), keepsShape = fit.kind === "boundary" && across < 2 * up && up < 2 * across;
  return { option: fit.option, window: fit.window, keepsShape, ground, holding: (held) => moved(fit, held).option };
}

/**
 * The data with one point where the hand holds it.
 * @param {Fit} fit
 * @param {Held | undefined} held
 * @returns {Fit}
 */
function moved(fit, held) {
  const i = fit.rows.indexOf(held?.row ?? -1);
  if (!held || i < 0) return fit;
  const series = /** @type {{data: {value: number[]}[]}[]} */ (fit.option.series);
  const dot = series.flatMap(({ data }) => data).find(({ value }) => value[0] === fit.x[i] && value[1] === fit.y[i]);
  return {
    ...fit, x: fit.x.with(i, held.at[0]), y: fit.y.with(i, held.at[1]),
    option: { ...fit.option, series: series.map((dots) => ({ ...dots, data: dots.data.map((other) => (other === dot ? { value: held.at } : other)) })) },
  };
}

/**
 * @param {Fit} data
 * @param {Shown[]} runs the leading one last
 * @param {number} beat
 * @returns {Painter}
 */
export function fitPainter(data, runs, beat) {
  /** @type {Record<string, Drawing>} */
  const drawings = { curve: drawCurves, boundary: drawBoundaries, predicted: drawPredictions };
  return (plot) => {
    const fit = moved(data, plot.held), readings = drawings[fit.kind](plot, fit, runs, beat);
    const { strayed, batch, flow } = runs[runs.length - 1].step;
    if (batch && fit.x) plot.pen.dots({ stroke: theme.ink, width: 1.2 }, 9, ...batch.map((i) => plot.at(fit.x[i], fit.y[i])));
    if (beat && flow && fit.x.length) plot.pen.dots({ stroke: theme.run, width: 3 }, 11, ...flow.points.map((i) => plot.at(fit.x[i], fit.y[i])));
    if (strayed && runs.length === 1) plot.pen.labelInCorner(strayed, theme.run, plot.rect);
    return readings;
  };
}

/** @typedef {(plot: Plot, fit: Fit, runs: Shown[], beat: number) => () => Readings} Drawing */

/**
 * Errors wait for their beat, and would only clutter a comparison.
 * @param {Plot} plot
 * @param {Share[][]} segments
 * @param {Shown[]} runs
 * @param {number} beat
 */
function drawErrors(plot, segments, runs, beat) {
  if (beat === 1 || (!beat && runs.length > 1) || runs[runs.length - 1].step.strayed) return;
  const ink = { stroke: theme.error, width: beat === 2 ? 3 : segments.length > 60 ? 0.6 : 1.6, opacity: segments.length > 60 ? 0.6 : 1 };
  plot.pen.lines(ink, ...segments.map(([from, to]) => clipSegment(from, to)?.map(plot.pixel) ?? []));
}

/**
 * The points that the leading run's next step learns from: its batch, or all the training rows.
 * @param {Fit} fit
 * @param {Shown[]} runs
 */
function usedIn(fit, runs) {
  return runs[runs.length - 1].step.batch ?? [...fit.sets.keys()].filter((i) => fit.sets[i] === 0);
}

/** @type {Drawing} */
function drawCurves(plot, fit, runs, beat) {
  const curves = runs.map(({ step: { model: { values = [] } } }) => values.map((value, i) => [(values.length === 2 ? fit.window[0] : (fit.probes ?? []))[i], value]));
  const leading = curves[curves.length - 1], predictions = fit.x.map((x) => heightAt(leading, x));
  const errors = usedIn(fit, runs).map((i) => [plot.share(fit.x[i], fit.y[i]), plot.share(fit.x[i], predictions[i])]);
  drawErrors(plot, errors, runs, beat);
  if (beat === 1) plot.pen.dots({ fill: theme.run }, 4, ...errors.map(([, end]) => end).filter(inside).map(plot.pixel));
  const lines = curves.map((curve) => curve.map(([x, y]) => plot.share(x, y)));
  const heights = lines.map((line) => (/** @type {number} */ x) => heightAt(line, x));
  runs.forEach((run, k) => {
    // What is left of a line that has shot off is a near-vertical streak, which would only puzzle.
    plot.curve({ stroke: colourOf(run), width: beat === 1 ? 4 : 2.5, opacity: run.step.strayed ? 0.35 : 1 }, lines[k]);
    const across = clearestPlace(heights, k), up = heights[k](across), edge = plot.pixel([across, Math.max(0, Math.min(1, up))]);
    if (!inside([up])) {
      plot.pen.arrow(colourOf(run), [edge[0], edge[1] + (up > 0.5 ? 20 : -20) * theme.weight], edge, 3);
      plot.pen.reserve(edge, 12 * theme.weight);
    }
    if (run.label) plot.pen.label(run.label, edge, colourOf(run), plot.rect, { isSpare: areMany(runs) });
  });
  // Between its probes a curve is read to about four digits.
  const isExact = leading.length === 2 || fit.x.length <= 40;
  return () => pointReadings(plot, fit, fit.x, text("script.prediction"), predictions.map((value) => exact(isExact ? value : Number(value.toPrecision(3)))));
}

/** @type {Drawing} */
function drawBoundaries(plot, fit, runs, beat) {
  const { model } = runs[runs.length - 1].step, isFine = isTight(plot.rect, fit.x.length);
  const colours = (fit.key ?? [{ role: "class0" }, { role: "class1" }]).map(({ role }) => theme[/** @type {Role} */ (role)]);
  const fills = (model.regions ?? []).map((rings, k) => ({ fill: colours[k], opacity: 0.13, width: 0, dash: [], trace: ringTracer(plot, fit.window, rings) }));
  if (model.chances) plot.pen.pixels({ draw: shading(plot, fit.window, model.chances, colours), asPaths: () => fills });
  else for (const fill of fills) plot.pen.path(fill, fill.trace);
  for (const run of runs) {
    // The outline also runs along the frame, where there is no boundary.
    const edges = (run.step.model.regions ?? []).flat().flatMap((ring) => {
      const points = Array.from({ length: ring.length / 2 }, (_, i) => [ring[2 * i] / 1e4, ring[2 * i + 1] / 1e4]);
      return points.map((point, i) => [point, points[(i + 1) % points.length]]);
    });
    const inner = edges.filter(([a, b]) => !a.some((share, k) => share % 1 === 0 && share === b[k]));
    plot.pen.lines({ stroke: colourOf(run), width: (model.regions?.length === 2 || runs.length > 1) && !isFine ? 2.5 : 1.5 }, ...inner.map((edge) => edge.map(plot.pixel)));
  }
  const wrong = beat === 1 ? [] : (model.wrong ?? []).map((i) => plot.at(fit.x[i], fit.y[i]));
  plot.pen.dots({ stroke: theme.error, width: beat === 2 ? 3 : isFine ? 1 : 1.5 }, isFine || fit.x.length > 100 ? 4.5 : 7, ...wrong);
  return () => pointReadings(plot, fit, fit.x, text("script.class"), (fit.classes ?? []).map((k) => fit.key?.[k].name ?? String(k)));
}

/** @type {Drawing} */
function drawPredictions(plot, fit, runs, beat) {
  const leading = runs[runs.length - 1].step.model.values ?? [];
  drawErrors(plot, usedIn(fit, runs).map((i) => [plot.share(leading[i], fit.y[i]), plot.share(fit.y[i], fit.y[i])]), runs, beat);
  for (const run of runs) {
    const points = (run.step.model.values ?? []).map((value, i) => plot.share(value, fit.y[i]));
    for (const heldBack of [false, true]) {
      const dots = points.filter((point, i) => fit.sets[i] > 0 === heldBack && inside(point)).map(plot.pixel);
      plot.pen.dots({ [heldBack ? "stroke" : "fill"]: colourOf(run), opacity: 0.75 }, 2.5, ...dots);
    }
  }
  return () => pointReadings(plot, fit, leading, text("script.error"), leading.map((value, i) => exact(value - fit.y[i])));
}

/**
 * @param {Plot} plot
 * @param {Fit} fit
 * @param {number[]} xs
 * @param {string} head of the last column
 * @param {string[]} last
 * @returns {Readings}
 */
function pointReadings(plot, fit, xs, head, last) {
  return {
    heads: [text("script.row"), ...fit.names, head],
    rows: xs.map((x, i) => ({ at: plot.at(x, fit.y[i]), cells: [String(fit.rows[i] + 1), exact(x), exact(fit.y[i]), last[i]] })),
  };
}
