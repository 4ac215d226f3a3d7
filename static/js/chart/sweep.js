// Steps to converge, or the last loss, against the rate.

import { make, text } from "../common/dom.js";
import { linearAxis, logAxis } from "./axes.js";
import { inside } from "./clip.js";
import { exact, roundValues, show } from "./format.js";
import { theme } from "./theme.js";

/** @import { Painter, Plot } from "./plot.js" */
/** @import { Sweep } from "./replies.js" */

/** @type {WeakMap<object, Record<string, string>>} by theme */
const palettes = new WeakMap();

/**
 * The colour that a zone has on the slider.
 * @param {string} zone
 */
export function zoneColour(zone) {
  const palette = palettes.get(theme) ?? {};
  palettes.set(theme, palette);
  if (!palette[zone]) {
    const probe = document.body.appendChild(make("span"));
    probe.dataset.fate = zone;
    probe.style.color = "var(--fate)";
    palette[zone] = getComputedStyle(probe).color;
    probe.remove();
  }
  return palette[zone];
}

/**
 * Splits the slider's stops into stretches of one zone.
 * @param {string[]} zones
 */
export function stretchesOf(zones) {
  const starts = zones.flatMap((zone, stop) => (zone === zones[stop - 1] ? [] : [stop]));
  return starts.map((from, i) => ({ from, to: (starts[i + 1] ?? zones.length) - 1, zone: zones[from] }));
}

/**
 * Sets up the upright axis. Losses far above the start are left out, or they would flatten the rest.
 * @param {Plot} plot
 * @param {Sweep} sweep
 * @returns {(height: number) => number} its scale
 */
function heightAxis(plot, { heights, ofLoss, startLoss }) {
  if (!ofLoss) {
    const power = (/** @type {number} */ steps) => Math.log10(Math.max(1, steps)), powers = heights.map(power);
    logAxis(plot, Math.min(...powers, 1), Math.max(...powers, 1.5));
    return power;
  }
  const low = Math.min(...heights, startLoss), high = Math.max(...heights, startLoss);
  if (low < 0 || startLoss === 0) {
    const reach = 3 * Math.abs(startLoss) + 10;
    linearAxis(plot, Math.max(low, startLoss - reach), Math.min(high, startLoss + reach));
    return (loss) => loss;
  }
  const floor = Math.floor(Math.log10(startLoss)) - 12, scale = (/** @type {number} */ loss) => Math.max(floor, Math.log10(loss));
  logAxis(plot, scale(low), Math.min(scale(high), scale(startLoss) + 1), scale(low) === floor);
  return scale;
}

/**
 * @param {Sweep} sweep
 * @param {number[]} rates
 * @param {number} alpha
 * @param {(plot: Plot, scale: (height: number) => number) => void} [under] draws more on the same axes
 * @returns {Painter}
 */
export function sweepPainter(sweep, rates, alpha, under) {
  const { stops, heights, zones, labels, ofLoss, marked } = sweep, powers = rates.map(Math.log10), last = rates.length - 1;
  return (plot) => {
    const { pen, rect } = plot;
    plot.window = [[powers[0], powers[last]], plot.window[1]];
    plot.ticks(0, roundValues(powers[0], powers[last], 6, 1).map((power) => [power, show(10 ** power)]));
    const scale = heightAxis(plot, sweep), points = stops.map((stop, i) => plot.share(powers[stop], scale(heights[i])));
    under?.(plot, scale);
    /** @type {(stop: number) => number} half-way to the stop before */
    const edge = (stop) => plot.at((powers[Math.max(0, stop - 1)] + powers[Math.min(last, stop)]) / 2, 0)[0];
    for (const { from, to, zone } of stretchesOf(zones)) {
      const fill = zoneColour(zone), own = points.filter((_, i) => stops[i] >= from && stops[i] <= to);
      pen.path({ fill, opacity: 0.13 }, (tracer) => tracer.rect(edge(from), rect.y, edge(to + 1) - edge(from), rect.height));
      if (!own.length) continue;
      plot.curve({ stroke: fill, width: 2 }, own);
      pen.dots({ fill }, 2.5, ...own.filter(inside).map(plot.pixel));
    }
    plot.curve({ stroke: theme.run, width: 2 }, [0, 1].map((up) => [plot.share(Math.log10(alpha), 0)[0], up]));
    const best = stops.indexOf(marked);
    if (inside(points[best])) {
      pen.reserve(plot.pixel(points[best]), 4 * theme.weight);
      pen.label(`α = ${show(rates[stops[best]])}: ${ofLoss ? show(heights[best]) : heights[best]}`, plot.pixel(points[best]), theme.ink, rect);
    }
    return () => ({
      heads: ["α", text(ofLoss ? "script.loss" : "script.steps_needed"), text("script.fate")],
      rows: stops.map((stop, i) => ({ at: plot.pixel(points[i]), cells: [exact(rates[stop]), exact(heights[i]), labels[zones[stop]]] })),
    });
  };
}
