// The loss against one parameter.

import { text } from "../common/dom.js";
import { inside } from "./clip.js";
import { show } from "./format.js";
import { heightColour, theme } from "./theme.js";
import { drawMinima } from "./trail.js";

/** @import { Pen } from "./pen.js" */
/** @import { Plot, Stage } from "./plot.js" */
/** @import { SurfaceMap } from "./replies.js" */
/** @import { Shown, Space } from "./trail.js" */

/** The server sends this where the function has no value. */
const gap = 1e308;

/**
 * @param {Plot} plot
 * @returns {Space}
 */
export function sliceSpace(plot) {
  return { share: ([x, , loss]) => plot.share(x, loss), pixel: plot.pixel };
}

/**
 * @param {Plot} plot
 * @param {number[]} cut
 * @param {Pen} pen
 * @param {boolean} isUnderRun whether the run stands on this curve, or it is only the cut through the anchor
 */
export function drawCut(plot, cut, pen, isUnderRun) {
  const ink = isUnderRun ? { stroke: heightColour(0), width: 4 } : { stroke: theme.muted, width: 1.5, dash: [5, 4] };
  const points = cut.map((loss, i) => [i / (cut.length - 1), plot.share(0, loss)[1]]);
  for (let from = 0, to = 0; from < cut.length; from = to + 1) {
    to = cut.indexOf(gap, from) < 0 ? cut.length : cut.indexOf(gap, from);
    if (to > from) plot.curve(ink, points.slice(from, to), pen);
  }
}

/**
 * @param {SurfaceMap} map
 * @param {number[]} startLosses
 * @returns {Stage}
 */
export function sliceStage(map, startLosses) {
  const cut = map.cut ?? [], known = cut.filter((loss) => loss < gap).sort((a, b) => a - b);
  const low = Math.min(...known.slice(0, 1), ...startLosses), start = Math.max(...startLosses);
  // Leave room above the start for a run to climb into, but let no pole flatten the rest.
  const span = Math.max(Math.min(2.2 * (start - low), 1e300), (known[Math.floor(0.85 * known.length)] ?? low) - low) || 1;
  const ground = (/** @type {Plot} */ plot) => {
    drawCut(plot, cut, plot.ground, map.axes[0] === map.axes[1]);
    drawMinima(plot, sliceSpace(plot), map.minima, plot.ground);
    if (map.search) plot.ground.dots({ stroke: theme.validation, width: 2 }, 11, plot.at(map.search.best.at[0], map.search.best.at[2]));
  };
  return { option: map.option, window: [map.window[0], [low - 0.1 * span, low + span]], ground };
}

/**
 * @param {Plot} plot
 * @param {Shown} run
 * @param {number} beat
 */
export function drawTangent(plot, { step, label }, beat) {
  const [x, , loss] = step.here, slope = step.gradient[0];
  if (!inside(plot.share(x, loss))) return;
  const [across, up] = plot.window.map(([low, high], k) => (k ? plot.rect.height : plot.rect.width) / (high - low));
  const reach = (70 * theme.weight) / Math.hypot(across, slope * up);
  const ends = [-reach, reach].map((along) => plot.share(x + along, loss + slope * along));
  plot.curve({ stroke: theme.gradient, width: beat === 3 ? 4.5 : 2.5 }, ends);
  if (!label) plot.pen.label(text("script.slope", { slope: show(slope, 3) }), plot.pixel(ends[slope < 0 ? 1 : 0]), theme.gradient, plot.rect);
}
