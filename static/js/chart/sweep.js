// Steps to converge against the rate, on log scales.

import { text } from "../common/dom.js";
import { logAxis } from "./axes.js";
import { exact, roundValues, show } from "./format.js";
import { theme } from "./theme.js";

/** @import { Painter } from "./plot.js" */

/**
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
