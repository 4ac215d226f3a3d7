// α by step, along the foot of the loss chart.

import { text } from "../common/dom.js";
import { heightAt } from "./clip.js";
import { show } from "./format.js";
import { theme } from "./theme.js";
import { colourOf } from "./trail.js";

/** @import { Scale } from "./axes.js" */
/** @import { Plot } from "./plot.js" */
/** @import { Shown } from "./trail.js" */

/** The share of the chart's height that the largest α takes. */
const height = 0.3;

/**
 * @param {Plot} plot
 * @param {Shown[]} runs the leading one last
 * @param {Scale} across
 */
export function drawRates(plot, runs, across) {
  const peak = Math.max(...runs.flatMap(({ frame }) => frame.rates?.values ?? []));
  for (const run of runs) {
    const { rates } = run.frame, colour = runs.length > 1 ? colourOf(run) : theme.muted;
    if (!rates) continue;
    /** @type {(step: number, rate: number) => import("./pen.js").Pixel} */
    const place = (step, rate) => plot.pixel([plot.share(across(step), 0)[0], (height * rate) / peak]);
    const line = rates.steps.map((step, i) => place(step, rates.values[i])), last = rates.steps[rates.steps.length - 1];
    plot.pen.lines({ fill: colour, opacity: 0.13 }, [place(0, 0), ...line, place(last, 0)]);
    plot.pen.lines({ stroke: colour, width: 1.3 }, line);
    if (run !== runs.at(-1)) continue;
    const top = rates.values.indexOf(Math.max(...rates.values));
    plot.pen.label(text("script.rate_by_step", { peak: show(rates.values[top], 3) }), place(rates.steps[top], rates.values[top] / 2), colour, plot.rect);
    const at = Math.min(run.step.at, last);
    plot.pen.dots({ fill: colour }, 3, place(at, heightAt(rates.steps.map((step, i) => [step, rates.values[i]]), at)));
  }
}
