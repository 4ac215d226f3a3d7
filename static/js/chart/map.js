// The loss surface from above.

import { text } from "../common/dom.js";
import { clipSegment, inside } from "./clip.js";
import { heightColour, theme } from "./theme.js";
import { drawMinima } from "./trail.js";

/** @import { Pixel, Tracer } from "./pen.js" */
/** @import { Plot, Stage } from "./plot.js" */
/** @import { SurfaceMap } from "./replies.js" */
/** @import { Shown, Space } from "./trail.js" */

/** @type {WeakMap<SurfaceMap, (plot: Plot) => void>} What colours a map's ground over its heights. Call redrawGround when it has changed. */
export const washes = new WeakMap();

/**
 * @param {Plot} plot
 * @returns {Space}
 */
export function mapSpace(plot) {
  return { share: ([x, y]) => plot.share(x, y), pixel: plot.pixel };
}

/**
 * Traces outlines that are given in ten-thousandths of a window.
 * @param {Plot} plot
 * @param {number[][]} window
 * @param {number[][]} rings
 */
export function ringTracer(plot, window, rings) {
  const [left, bottom] = plot.at(window[0][0], window[1][0]), [right, top] = plot.at(window[0][1], window[1][1]);
  return (/** @type {Tracer} */ path) => {
    for (const ring of rings) {
      for (let i = 0; i < ring.length; i += 2) {
        path[i ? "lineTo" : "moveTo"](left + (ring[i] / 1e4) * (right - left), bottom + (ring[i + 1] / 1e4) * (top - bottom));
      }
      path.closePath();
    }
  };
}

/**
 * @param {SurfaceMap} map
 * @returns {Stage}
 */
export function mapStage(map) {
  const ground = (/** @type {Plot} */ plot) => {
    const traces = (map.bands?.rings ?? []).map((rings) => ringTracer(plot, map.window, rings ?? [])); // a band with no outline comes as null
    traces.forEach((trace, k) => plot.ground.path({ fill: heightColour(1 - k / Math.max(1, traces.length - 1)) }, trace));
    washes.get(map)?.(plot);
    for (const trace of traces) plot.ground.path({ stroke: theme.ink, width: 0.6, opacity: 0.22 }, trace);
    drawField(plot, map.arrows ?? []);
    if (map.search) drawGrid(plot, map.window, map.search);
    drawMinima(plot, mapSpace(plot), map.minima, plot.ground);
  };
  return { option: map.option, window: map.window, stretch: map.equal ? map.bands?.margin : 0, ground };
}

/**
 * @param {Plot} plot
 * @param {number[][]} window
 * @param {NonNullable<SurfaceMap["search"]>} search
 */
function drawGrid(plot, window, { count, best }) {
  const along = window.map(([low, high]) => Array.from({ length: count }, (_, i) => low + (i / (count - 1)) * (high - low)));
  const points = along[0].flatMap((x) => along[1].map((y) => plot.at(x, y))), size = (count > 80 ? 1 : 2) * theme.weight;
  plot.ground.path({ fill: theme.ink, opacity: 0.4 }, (path) => points.forEach(([x, y]) => path.rect(x - size / 2, y - size / 2, size, size)));
  const pixel = plot.at(best.at[0], best.at[1]);
  plot.ground.dots({ stroke: theme.validation, width: 2 }, 11, pixel);
  plot.ground.label(best.label, pixel, theme.validation, plot.rect);
}

/**
 * The end of an arrow that points along a gradient.
 * @param {Plot} plot
 * @param {Pixel} from
 * @param {number[]} gradient
 * @param {number} length in pixels
 * @returns {Pixel}
 */
function uphill(plot, from, gradient, length) {
  const [across, up] = plot.window.map(([low, high], k) => (gradient[k] / (high - low)) * (k ? plot.rect.height : plot.rect.width));
  const angle = Math.atan2(up, across);
  return [from[0] + length * Math.cos(angle), from[1] - length * Math.sin(angle)];
}

/**
 * @param {Plot} plot
 * @param {number[]} arrows
 */
function drawField(plot, arrows) {
  const found = Array.from({ length: arrows.length / 4 }, (_, i) => arrows.slice(4 * i, 4 * i + 4));
  const steepest = Math.max(...found.map(([, , ...gradient]) => Math.hypot(...gradient)));
  for (const [x, y, ...gradient] of found) {
    const length = (0.25 + 0.75 * Math.sqrt(Math.hypot(...gradient) / steepest)) * (Math.min(plot.rect.width, plot.rect.height) / 14);
    if (Math.hypot(...gradient) > 0) plot.ground.arrow(theme.gradient, plot.at(x, y), uphill(plot, plot.at(x, y), gradient, length), 0.7);
  }
}

/**
 * The arrow shrinks with the gradient. Once it is too small to see, the one at the start stands in.
 * @param {Plot} plot
 * @param {Shown} run
 * @param {number} beat
 */
export function drawGradient(plot, { frame, step }, beat) {
  const longest = (plot.isSmall ? 36 : 52) * theme.weight;
  let length = longest * Math.min(1.3, Math.sqrt(Math.hypot(...step.gradient) / Math.hypot(...frame.uphill)));
  let [share, gradient] = [plot.share(step.here[0], step.here[1]), step.gradient];
  if (beat) length = Math.max(length, 0.5 * longest);
  else if (!(length > 12 && inside(share))) [length, share, gradient] = [longest, plot.share(frame.path.x[0], frame.path.y[0]), frame.uphill];
  if (!inside(share) || !(Math.hypot(...gradient) > 0) || !length) return;
  const [x, y] = uphill(plot, plot.pixel(share), gradient, length), { rect } = plot;
  const tip = plot.pixel(clipSegment(share, [(x - rect.x) / rect.width, 1 - (y - rect.y) / rect.height])?.[1] ?? share);
  plot.pen.arrow(theme.gradient, plot.pixel(share), tip, beat === 3 ? 4 : 2.2);
  plot.pen.reserve(tip, 6 * theme.weight);
  plot.pen.label(text(plot.isSmall ? "script.gradient_briefly" : gradient === step.gradient ? "script.gradient" : "script.first_gradient"), tip, theme.gradient, plot.rect);
}
