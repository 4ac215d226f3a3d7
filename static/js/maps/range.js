// The range test: the loss after a fixed number of steps, at every rate.

import { inside } from "../chart/clip.js";
import { sweepPainter } from "../chart/sweep.js";
import { theme } from "../chart/theme.js";
import { text } from "../common/dom.js";
import { pickRateOn } from "../lab/sweep.js";
import { openSight } from "./sight_panel.js";

/** @import { Plot } from "../chart/plot.js" */
/** @import { RangeTest } from "../chart/replies.js" */

/**
 * What the final losses are compared with: the start's, and those early in the same runs.
 * @param {Plot} plot
 * @param {(loss: number) => number} scale
 * @param {RangeTest} test
 */
function drawEarlier(plot, scale, { sweep, rates, early, earlyLabel, startLabel }) {
  const [, start] = plot.share(0, scale(sweep.startLoss));
  plot.curve({ stroke: theme.muted, dash: [2, 3] }, [[0, start], [1, start]]);
  if (!plot.isSmall || !early) plot.pen.label(startLabel, plot.pixel([0.5, start]), theme.muted, plot.rect);
  if (!early) return;
  const points = sweep.stops.map((stop, i) => plot.share(Math.log10(rates[stop]), scale(early[i])));
  plot.curve({ stroke: theme.muted, width: 1.4, dash: [6, 3] }, points);
  const [lowest] = points.filter(inside).sort((a, b) => a[1] - b[1]);
  if (lowest) plot.pen.label(earlyLabel, plot.pixel(lowest), theme.muted, plot.rect);
}

/** @param {import("../lab/lab.js").Lab} lab */
export function connectRange(lab) {
  /** @type {import("./sight_panel.js").Sight<RangeTest>} */
  const sight = {
    name: "range", free: {}, hint: text("map_script.click_rate"),
    stage: ({ sweep }) => ({ option: sweep.option }),
    painter: (test, { frame }) => (plot) => {
      plot.remark = test.note;
      return sweepPainter(test.sweep, test.rates, frame.alpha, (on, scale) => drawEarlier(on, scale, test))(plot);
    },
    key: ({ note }) => ({ caption: note, key: [] }),
  };
  const { panel } = openSight(lab, sight);
  pickRateOn(panel.plot, lab);
  return panel;
}
