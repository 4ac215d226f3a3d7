// The bowl that fits the surface at the point on show.

import { clipLine, inside } from "../chart/clip.js";
import { show } from "../chart/format.js";
import { theme } from "../chart/theme.js";
import { text } from "../common/dom.js";

/** @import { Ink } from "../chart/pen.js" */
/** @import { Plot } from "../chart/plot.js" */
/** @import { Curvature } from "../chart/replies.js" */
/** @import { Space } from "../chart/trail.js" */

/** How far the drawing reaches from the point, as a share of the frame. */
const reach = 0.24;

/** @type {(count: number, from: number, to: number) => number[]} */
const spread = (count, from, to) => Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count);

/**
 * @param {Plot} plot
 * @param {Space} space
 * @param {number[]} here
 * @param {Curvature} curvature
 * @param {string} view
 */
export function drawCurvature({ pen, rect }, space, here, { bends, across, slope }, view) {
  const origin = space.share(here);
  if (!bends || !inside(origin)) return;
  /** @type {(change: number[]) => number[]} */
  const moved = ([x, y, loss = 0]) => space.share([here[0] + x, here[1] + y, here[2] + loss]);
  /** @type {(direction: number[]) => number} How many of it make the reach. */
  const fitting = (direction) => reach / Math.hypot(...moved(direction).map((share, k) => share - origin[k]));
  /** @type {(ink: Ink, changes: number[][], name?: string) => void} */
  const trace = (ink, changes, name) => {
    const stretches = clipLine(changes.map(moved)).map((stretch) => stretch.map(space.pixel)), end = stretches.at(-1)?.at(-1);
    pen.lines(ink, ...stretches);
    if (name && end) pen.label(name, end, theme.test, rect);
  };
  const bold = { stroke: theme.test, width: 2.5 };

  if (view === "slice") {
    const width = fitting([1, 0]);
    return trace({ ...bold, dash: [6, 3] }, spread(40, -width, width).map((x) => [x, 0, slope * x + (across * x * x) / 2]), text("script.fitting_parabola"));
  }
  // The ellipse is a contour of the bowl: its half-axes go as 1/√curvature. Where there is no bowl, the two directions remain.
  const isBowl = bends[0].value > 1e-14 * bends[1].value;
  const size = Math.min(...bends.map(({ value, direction }) => fitting(direction) * Math.sqrt(value)));
  const axes = bends.map(({ value, direction }) => direction.map((part) => part * (isBowl ? size / Math.sqrt(value) : 0.7 * fitting(direction))));
  if (isBowl) trace(bold, spread(72, 0, 2 * Math.PI).map((turn) => [0, 1].map((k) => axes[0][k] * Math.cos(turn) + axes[1][k] * Math.sin(turn))));
  bends.forEach(({ value }, k) => {
    const name = text(value < 0 ? "script.curves_down" : "script.curves_by", { value: show(Math.abs(value) > 1e-14 * Math.abs(bends[1].value) ? value : 0, 3) });
    trace(isBowl ? { ...bold, width: 1.2 } : { ...bold, dash: value < 0 ? [5, 4] : [] }, [axes[k].map((part) => -part), axes[k]], name);
  });
}
