// A run's path, in any view of the surface.

import { text } from "../common/dom.js";
import { clipLine, clipSegment, inside } from "./clip.js";
import { exact, show } from "./format.js";
import { pinColour, theme } from "./theme.js";

/** @import { Share } from "./clip.js" */
/** @import { Pixel } from "./pen.js" */
/** @import { Plot, Readings } from "./plot.js" */
/** @import { Frame, Step, SurfaceMap } from "./replies.js" */

/**
 * A run as a chart shows it. Pin is the colour of its pin or −1, and the label is empty for a run on its own.
 * @typedef {{frame: Frame, step: Step, pin: number, label: string}} Shown
 */

/**
 * How a view places a point, given as its two parameters and its loss.
 * @typedef {{share: (point: number[]) => Share, pixel: (share: Share) => Pixel}} Space
 */

/** @type {Set<(plot: Plot, space: Space, lead: Shown) => void>} Code that is loaded later draws here, on every view. */
export const trailMarks = new Set();

/** @param {Shown} run */
export function colourOf(run) {
  return run.pin < 0 ? theme.run : pinColour(run.pin);
}

/**
 * How many of the drawn steps come before the one on show.
 * @param {number[]} steps
 * @param {number} at
 */
export function countBefore(steps, at) {
  const count = steps.findIndex((step) => step >= at);
  return count < 0 ? steps.length : count;
}

/**
 * Of many runs, those with no room for a name go by their colours in the table.
 * @param {Shown[]} runs
 */
export function areMany(runs) {
  return runs.length > 3;
}

/**
 * Draws the paths with their labels.
 * @param {Plot} plot
 * @param {Space} space
 * @param {Shown[]} runs
 * @param {boolean} [hideFuture]
 */
export function drawTrails(plot, space, runs, hideFuture = false) {
  for (const run of runs) drawTrail(plot, space, run, hideFuture, areMany(runs));
  const lead = runs.at(-1), drawn = lead && startOf(lead, space), start = plot.held ? space.pixel(space.share(plot.held.at)) : drawn;
  if (start) {
    // The path is still that of an earlier start.
    if (plot.held && drawn) plot.pen.lines({ stroke: theme.ink, opacity: 0.5, dash: [2, 3] }, [drawn, start]);
    plot.pen.dots({ fill: theme.panel, stroke: theme.ink, width: 5 }, 4.5, start);
    plot.pen.reserve(start, 8 * theme.weight);
    plot.pen.label(text("script.start"), start, theme.ink, plot.rect);
  }
  if (lead) for (const mark of trailMarks) mark(plot, space, lead);
}

/**
 * @param {Shown} run
 * @param {Space} space
 */
export function startOf({ frame: { path } }, space) {
  const share = space.share([path.x[0], path.y[0], path.loss[0]]);
  return inside(share) ? space.pixel(share) : undefined;
}

/**
 * @param {Plot} plot
 * @param {Space} space
 * @param {Shown} run
 * @param {boolean} hideFuture
 * @param {boolean} isOneOfMany
 */
function drawTrail(plot, space, run, hideFuture, isOneOfMany) {
  const { pen } = plot, { path, verdict } = run.frame, colour = colourOf(run);
  const points = path.steps.map((_, i) => space.share([path.x[i], path.y[i], path.loss[i]]));
  const exit = points.findIndex((point, i) => i > 0 && !inside(point) && inside(points[i - 1]));
  // A diverging run crosses the window again at every step, which would smear it.
  if (exit > 0 && verdict === "diverged") points.length = exit + 1;
  const here = space.share(run.step.here), before = countBefore(path.steps, run.step.at);
  const past = before < points.length ? [...points.slice(0, before), here] : points;
  const future = before < points.length && !hideFuture ? [here, ...points.slice(before)] : [];
  /** @param {Share[]} line */
  const pixels = (line) => clipLine(line).map((stretch) => spaced(stretch.map(space.pixel), 0.5));
  /** @param {Share[]} line */
  const dots = (line) => spaced(line.filter(inside).map(space.pixel), 3);

  // A run that criss-crosses the window would paint it over, so only its latest steps are bold.
  const isTangled = lengthOf(pixels(points)) > 10 * plot.rect.width, older = isTangled ? Math.max(0, past.length - 8) : 0;
  const pastDots = dots(past), crowded = pastDots.length > 70;
  pen.lines({ stroke: colour, width: 1, opacity: isTangled ? 0.25 : 0.45 }, ...pixels(future));
  if (older) pen.lines({ stroke: colour, width: 0.8, opacity: 0.3 }, ...pixels(past.slice(0, older + 1)));
  pen.lines({ stroke: colour, width: crowded ? 1.6 : 2.2 }, ...pixels(past.slice(older)));
  pen.dots({ fill: colour }, crowded ? 1.8 : 3, ...pastDots);
  if (inside(here)) {
    pen.dots({ fill: colour, stroke: theme.panel, width: 4 }, 5.5, space.pixel(here));
    pen.reserve(space.pixel(here), 7 * theme.weight);
  }

  // A path that comes back needs no signpost.
  const staysOut = verdict === "diverged" || !inside(points[points.length - 1]) || verdict === "oscillating";
  const leaving = exit > 0 && staysOut && (!hideFuture || exit <= before) && clipSegment(points[exit - 1], points[exit])?.map(space.pixel);
  if (leaving) {
    const [from, to] = leaving, share = Math.min(1, (14 * theme.weight) / Math.hypot(to[0] - from[0], to[1] - from[1]));
    pen.arrow(colour, [to[0] + share * (from[0] - to[0]), to[1] + share * (from[1] - to[1])], to, 3.5);
    pen.reserve(to, 10 * theme.weight);
    const lines = [run.label, text("script.leaves", { step: path.steps[exit] })];
    if (verdict === "diverged" && !run.label && !plot.isSmall) lines.push(text("script.reaches", { loss: show(path.loss[path.loss.length - 1], 2) }));
    return pen.label(lines.filter(Boolean).join("\n"), to, colour, plot.rect, { isSpare: isOneOfMany });
  }
  if (!run.label) return;
  // Runs that arrive all end in one place, so each is named half-way along its path.
  const hasArrived = run.step.at === run.frame.last && (verdict === "converged" || verdict === "no-minimum");
  const named = hasArrived ? halfWay(pastDots) : pastDots.at(-1);
  if (named) pen.label(run.label, named, colour, plot.rect, { isSpare: isOneOfMany });
}

/** @param {Pixel[]} line */
function halfWay(line) {
  let left = lengthOf([line]) / 2;
  return line.find((pixel, i) => (left -= i ? lengthOf([[line[i - 1], pixel]]) : 0) <= 0);
}

/** @param {Pixel[][]} lines */
function lengthOf(lines) {
  let length = 0;
  for (const line of lines) {
    for (let i = 1; i < line.length; i++) length += Math.abs(line[i][0] - line[i - 1][0]) + Math.abs(line[i][1] - line[i - 1][1]);
  }
  return length;
}

/**
 * Drops the pixels that lie within a gap of the one before.
 * @param {Pixel[]} pixels
 * @param {number} gap
 */
function spaced(pixels, gap) {
  let kept = [Infinity, Infinity];
  return pixels.filter((pixel) => Math.abs(pixel[0] - kept[0]) + Math.abs(pixel[1] - kept[1]) > gap && (kept = pixel));
}

/**
 * Lights the move to the next step.
 * @param {Plot} plot
 * @param {Space} space
 * @param {Shown} run
 */
export function drawMove(plot, space, run) {
  const move = run.step.next && clipSegment(space.share(run.step.here), space.share(run.step.next))?.map(space.pixel);
  if (move) plot.pen.arrow(colourOf(run), move[0], move[1], 4);
}

/**
 * @param {Plot} plot
 * @param {Space} space
 * @param {import("./replies.js").Marker[]} markers
 * @param {import("./pen.js").Pen} pen
 */
export function drawMinima(plot, space, markers, pen) {
  const named = new Set();
  for (const { at, label } of markers) {
    if (!inside(space.share(at))) continue;
    const [x, y] = space.pixel(space.share(at)), arm = 8 * theme.weight;
    pen.lines({ stroke: theme.ink, width: 2 }, [[x - arm, y - arm], [x + arm, y + arm]], [[x - arm, y + arm], [x + arm, y - arm]]);
    pen.reserve([x, y], arm);
    // Among many minima, one of each kind is named.
    if (!plot.inFog && !(markers.length > 4 && named.has(label))) pen.label(label, [x, y], theme.ink, plot.rect);
    named.add(label);
  }
}

/**
 * @param {SurfaceMap} map
 * @param {Space} space
 * @param {Shown[]} runs
 * @param {boolean} [inFog] then only the points visited so far are listed
 * @returns {Readings}
 */
export function trailReadings(map, space, runs, inFog = false) {
  const hasTwo = map.axes[0] !== map.axes[1];
  /** @type {(name: string, step: string, point: number[]) => Readings["rows"][0]} */
  const row = (name, step, point) => ({
    at: inside(space.share(point)) ? space.pixel(space.share(point)) : undefined,
    cells: [name, step, exact(point[0]), hasTwo ? exact(point[1]) : "", exact(point[2])],
  });
  const steps = runs.flatMap(({ label, frame: { path }, step: { at } }) =>
    path.steps.filter((step) => !inFog || step <= at).map((step, i) => row(label, String(step), [path.x[i], path.y[i], path.loss[i]])));
  return {
    heads: [text("script.mark"), text("script.step"), ...map.names, text("script.loss")],
    rows: [...(inFog ? [] : map.minima).map(({ at, label }) => row(label, "", at)), ...steps],
  };
}
