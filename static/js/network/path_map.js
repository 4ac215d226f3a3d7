// A network's loss surface: the slice that holds most of its path.

import { mapSpace } from "../chart/map.js";
import { theme } from "../chart/theme.js";
import { countBefore, drawTrails, trailReadings } from "../chart/trail.js";

/** @import { Painter } from "../chart/plot.js" */
/** @import { Frame, SurfaceMap } from "../chart/replies.js" */
/** @import { Shown } from "../chart/trail.js" */

/**
 * A run as it falls on the slice. It stands at the last of the drawn steps that it has reached.
 * @param {Shown} run
 * @param {Frame["path"]} path
 * @returns {Shown}
 */
function shadowOf(run, path) {
  const i = countBefore(path.steps, run.step.at + 1) - 1;
  return { ...run, frame: { ...run.frame, path }, step: { ...run.step, here: [path.x[i], path.y[i], path.loss[i]] } };
}

/**
 * @param {SurfaceMap} map
 * @param {Shown[]} runs the leading one last
 * @param {Frame["path"][]} paths one for each run
 * @returns {Painter}
 */
export function pathMapPainter(map, runs, paths) {
  return (plot) => {
    const space = mapSpace(plot), shadows = runs.flatMap((run, i) => (paths[i].steps.length ? [shadowOf(run, paths[i])] : []));
    drawTrails(plot, space, shadows);
    plot.pen.labelInCorner(map.title, theme.ink, plot.rect);
    return () => trailReadings(map, space, shadows);
  };
}
