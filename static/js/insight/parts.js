// A step's parts, as arrows from the point on show.

import { clipSegment, inside } from "../chart/clip.js";
import { show } from "../chart/format.js";
import { distance } from "../chart/labels.js";
import { theme } from "../chart/theme.js";
import { text } from "../common/dom.js";

/** @import { Pixel } from "../chart/pen.js" */
/** @import { Plot } from "../chart/plot.js" */
/** @import { Parts } from "../chart/replies.js" */
/** @import { Space } from "../chart/trail.js" */

/**
 * The round factor that makes the longest arrow long enough to read, or short enough to fit.
 * @param {number} longest as a share of the frame
 */
function zoomFor(longest) {
  if (!(longest > 1e-12) || (longest > 0.22 && longest < 0.7)) return 1;
  const power = 10 ** Math.floor(Math.log10(0.5 / longest));
  return power * ([5, 2].find((digit) => digit * power * longest <= 0.5) ?? 1);
}

/**
 * @param {Plot} plot
 * @param {Space} space
 * @param {number[]} here
 * @param {Parts} parts
 * @param {string} view
 * @param {string[]} hidden
 */
export function drawParts(plot, space, here, { move, downhill, carried, fan = [], whole, trials = [], rates }, view, hidden) {
  const { pen, rect } = plot, origin = space.share(here);
  if (!move || !downhill || !inside(origin)) return;
  /** @type {(arrow: number[], zoom?: number) => number[]} */
  const end = ([x, y], zoom = 1) => space.share([here[0] + zoom * x, here[1] + zoom * y, here[2]]);
  const reach = (/** @type {number[] | undefined} */ arrow) => (arrow ? Math.hypot(...end(arrow).map((share, k) => share - origin[k])) : 0);
  // A trial point means something only where it really lies.
  const zoom = trials.length ? 1 : zoomFor(Math.max(...[move, downhill, carried, whole, ...fan].map(reach)));

  /**
   * @param {number[]} arrow
   * @param {number} row on a slice every arrow is level, so each gets a row of its own
   * @returns {Pixel[] | undefined}
   */
  const placed = (arrow, row = 0) => {
    const lift = view === "slice" ? row * 1.5 * theme.size : 0;
    const line = clipSegment(origin, end(arrow, zoom))?.map(space.pixel).map(([x, y]) => /** @type {Pixel} */ ([x, y - lift]));
    return line && Math.hypot(line[1][0] - line[0][0], line[1][1] - line[0][1]) > 2 ? line : undefined;
  };
  /** @type {(arrow: number[] | undefined, colour: string, width: number, name: string, row: number) => void} */
  const draw = (arrow, colour, width, name, row) => {
    const line = arrow && placed(arrow, row);
    if (!line) return;
    pen.lines({ stroke: theme.panel, width: width + 2.5, opacity: 0.8 }, line);
    pen.arrow(colour, line[0], line[1], width);
    pen.reserve(line[1], 5 * theme.weight);
    pen.label(name, line[1], colour, rect);
  };

  const showsGradient = !hidden.includes("gradient");
  for (const line of showsGradient ? fan.map((arrow) => placed(arrow, 2)) : []) if (line) pen.arrow(theme.gradient, line[0], line[1], 0.7);
  const tips = carried && showsGradient && view !== "slice" ? [carried, move, downhill].map((arrow) => end(arrow, zoom)) : [];
  for (const side of [tips.slice(0, 2), tips.slice(1)]) {
    const line = side.length === 2 && clipSegment(side[0], side[1]);
    if (line) pen.lines({ stroke: theme.ink, opacity: 0.6, dash: [3, 3] }, line.map(space.pixel));
  }
  drawTrials(plot, space, origin, trials);

  // A plain step is its gradient's push, and one arrow with one name says so.
  const isPlain = move.every((part, k) => Math.abs(part - downhill[k]) <= 1e-9 * Math.hypot(...move));
  const plainName = whole ? "script.move_by_batch" : "script.move_downhill";
  draw(move, theme.run, 4.5, text(isPlain && showsGradient ? plainName : "script.move"), 0);
  draw(carried, theme.error, 2.5, text("script.carried"), 1);
  if (showsGradient && !isPlain) draw(downhill, theme.gradient, 2.5, text(carried ? "script.push" : whole ? "script.this_batch" : "script.downhill"), 2);
  if (showsGradient) draw(whole, theme.ink, 2.5, text("script.all_rows"), 3);

  if (rates) pen.labelInCorner(rates.join("\n"), theme.run, rect);
  if (zoom !== 1) pen.labelInCorner(text(zoom > 1 ? "script.enlarged" : "script.reduced", { factor: show(Math.max(zoom, 1 / zoom)) }), theme.muted, rect);
}

/**
 * @param {Plot} plot
 * @param {Space} space
 * @param {number[]} origin
 * @param {NonNullable<Parts["trials"]>} trials
 */
function drawTrials({ pen, rect }, space, origin, trials) {
  const ray = trials.length ? clipSegment(origin, space.share(trials[0].at)) : undefined;
  if (ray && origin.length === 2) pen.lines({ stroke: theme.gradient, width: 1.3, dash: [4, 3] }, ray.map(space.pixel));
  const seen = trials.filter(({ at }) => inside(space.share(at))), pixels = seen.map(({ at }) => space.pixel(space.share(at)));
  pixels.forEach((pixel, i) => {
    pen.dots({ fill: theme.panel, stroke: theme.gradient, width: 4 }, 4, pixel);
    pen.reserve(pixel, 6 * theme.weight);
    // Halving heaps the points up, and no name could tell one of a heap from the next. The furthest stands for them.
    const standsApart = distance(pixel, pixels[i + 1] ?? space.pixel(origin)) > 12 * theme.weight;
    if (standsApart || !i) pen.label(seen[i].label, pixel, theme.gradient, rect, { isLed: true });
  });
}
