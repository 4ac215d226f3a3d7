// Which view of a surface the server has sent, and which runs belong on which chart.

import { setFog } from "./fog.js";
import { drawGradient, mapSpace, mapStage } from "./map.js";
import { reliefSpaces, reliefStage } from "./relief.js";
import { drawCut, drawTangent, sliceSpace, sliceStage } from "./slice.js";
import { theme } from "./theme.js";
import { drawMove, drawTrails, trailReadings } from "./trail.js";

/** @import { Painter, Plot } from "./plot.js" */
/** @import { Scene, SurfaceMap } from "./replies.js" */
/** @import { Shown, Space } from "./trail.js" */

/**
 * @param {SurfaceMap} map
 * @param {Shown[]} runs on it
 * @param {import("./camera.js").Camera} camera
 */
export function surfaceStage(map, runs, camera) {
  if (map.mesh) return reliefStage(map, map.mesh, camera);
  return map.cut ? sliceStage(map, runs.map((run) => run.frame.path.loss[0])) : mapStage(map);
}

/** @type {(map: SurfaceMap, plot: Plot) => Space} */
export const surfaceSpace = (map, plot) => (map.mesh && reliefSpaces.get(plot)) ?? (map.cut ? sliceSpace(plot) : mapSpace(plot));

/**
 * @param {SurfaceMap} map
 * @param {Shown[]} runs the leading one last
 * @param {{beat: number, fog?: boolean, hide?: string[]}} look Beat is 0 where a step is taken whole. Hide is as the setting.
 * @returns {Painter}
 */
export function surfacePainter(map, runs, { beat, fog, hide = [] }) {
  return (plot) => {
    const space = surfaceSpace(map, plot), lead = runs[runs.length - 1];
    setFog(plot, space, runs, fog);
    if (map.title) plot.pen.labelInCorner(map.title, theme.ink, plot.rect);
    if (map.cut && lead.step.cut && !fog) drawCut(plot, lead.step.cut, plot.pen, true);
    if (!hide.includes("gradient") && (!beat || beat >= 3)) {
      if (map.cut) drawTangent(plot, lead, beat);
      else if (!map.mesh && !lead.step.insight?.parts && (beat || runs.length === 1)) drawGradient(plot, lead, beat);
    }
    drawTrails(plot, space, runs, fog || beat > 0 || hide.includes("future"));
    if (beat === 4) drawMove(plot, space, lead);
    return () => trailReadings(map, space, runs, fog);
  };
}

/**
 * The runs that descend one of a scene's maps.
 * @param {Scene} scene
 * @param {number} index
 * @param {Shown[]} runs
 */
export function runsOn(scene, index, runs) {
  return runs.filter((run) => (scene.pins.find((pin) => pin.colour === run.pin)?.map ?? 0) === index);
}

/**
 * The runs whose models can be drawn over the scene's data.
 * @param {Scene} scene
 * @param {Shown[]} runs
 */
export function runsOnData(scene, runs) {
  return runs.filter((run) => scene.pins.every((pin) => pin.onData || pin.colour !== run.pin));
}
