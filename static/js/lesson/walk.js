// A walk in the fog: the student picks directions, and the server says where they lead.

import { theme } from "../chart/theme.js";
import { surfacePainter } from "../chart/views.js";
import { find, findAll, hit } from "../common/dom.js";
import { hiddenBy } from "../lab/spoilers.js";

/** @import { Plot } from "../chart/plot.js" */
/** @import { Lab } from "../lab/lab.js" */
/** @import { Judge } from "./judge.js" */
/** @import { Trail } from "./replies.js" */

/**
 * @param {Plot} plot
 * @param {number[][]} fence
 */
function drawFence(plot, [[left, right], [bottom, top]]) {
  const corners = [plot.at(left, bottom), plot.at(right, bottom), plot.at(right, top), plot.at(left, top)];
  plot.pen.lines({ stroke: theme.muted, width: 2.5, dash: [7, 5] }, [...corners, corners[0]]);
}

/**
 * @param {Lab} lab
 * @param {Plot} plot of the surface
 * @param {Judge} judge
 */
export function connectWalk(lab, plot, judge) {
  const directions = findAll("[data-direction]").length;
  let route = judge.attempt.route ?? [];
  /** @type {Trail | undefined} */
  let trail;

  /** @param {number[]} moves */
  const take = (moves) => judge.submit({ route: (route = moves) });

  // The walk takes the place of the lab's own run on the map.
  const paint = () => {
    if (!trail || !lab.picture) return;
    const { scene, runs: [run], query } = lab.picture, { x, y, loss, uphill, gradient, fence } = trail, at = x.length - 1;
    const frame = { ...run.frame, uphill, path: { steps: [...x.keys()], x, y, loss } };
    const step = { ...run.step, at, gradient, here: [x[at], y[at], loss[at]] };
    // The gradient's beat keeps the arrow underfoot however gentle the slope.
    const paintMap = surfacePainter(scene.maps[0], [{ ...run, frame, step }], { beat: 3, fog: true, hide: hiddenBy(query) });
    plot.paint(() => {
      drawFence(plot, fence);
      return paintMap(plot);
    });
  };
  lab.on("draw", paint);
  judge.onReport((report) => {
    trail = report.trail;
    paint();
  });

  find("#compass").addEventListener("click", (event) => {
    const direction = hit(event, "[data-direction]")?.dataset.direction;
    if (direction) take([...route, Number(direction)]);
    else if (hit(event, "#walk-again")) take([]);
  });
  plot.element.addEventListener("click", (event) => {
    if (!trail) return;
    const [x, y] = plot.valuesAt(plot.pointer(event)), last = trail.x.length - 1;
    const turns = Math.atan2(y - trail.y[last], x - trail.x[last]) / (2 * Math.PI);
    take([...route, (Math.round(turns * directions) + directions) % directions]);
  });
}
