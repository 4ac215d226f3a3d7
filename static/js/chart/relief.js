// The loss surface in 3D.

import { boundsOf, filling, heightOf, viewFrom } from "./camera.js";
import { shareOf } from "./clip.js";
import { axesOf, floor, leftmost } from "./relief_axes.js";
import { drawTerrain, terrainOf } from "./terrain.js";
import { theme } from "./theme.js";
import { drawMinima } from "./trail.js";

/** @import { Camera } from "./camera.js" */
/** @import { Pixel } from "./pen.js" */
/** @import { Plot, Stage } from "./plot.js" */
/** @import { Mesh, SurfaceMap } from "./replies.js" */
/** @import { Terrain } from "./terrain.js" */
/** @import { Space } from "./trail.js" */

/** @type {WeakMap<Plot, Space>} as its ground was last drawn */
export const reliefSpaces = new WeakMap();

/**
 * The largest view that leaves room for the axes' words.
 * @param {Plot} plot
 * @param {SurfaceMap} map
 * @param {Mesh} mesh
 * @param {Terrain} terrain
 * @param {Camera} camera
 */
function framed({ rect }, map, mesh, terrain, camera) {
  const view = viewFrom(camera), [u, v] = leftmost(view), gap = 0.4 * theme.size;
  const used = boundsOf([...terrain.points.filter((_, i) => mesh.loss[i] < 1e308), ...floor, [u, v, 1]].map(view.pixel));
  let frame = { x: gap, y: gap, width: rect.width - 2 * gap, height: rect.height - 2 * gap };
  // Each round gives way to the words that still stick out, which moves them.
  for (let round = 0; round < 5; round++) {
    const boxes = axesOf(map, mesh, filling(view, used, frame)).words.flatMap((word) => word.boxes);
    const written = boundsOf(boxes.flatMap(({ x, y, width, height }) => /** @type {Pixel[]} */ ([[x, y], [x + width, y + height]])));
    const [left, top, right, bottom] = [-written.x, -written.y, written.x + written.width - rect.width, written.y + written.height - rect.height]
      .map((over) => (over > 0 ? over + gap : 0));
    frame = { x: frame.x + left, y: frame.y + top, width: frame.width - left - right, height: frame.height - top - bottom };
  }
  return filling(view, used, frame);
}

/**
 * @param {SurfaceMap} map
 * @param {Mesh} mesh
 * @param {Camera} camera read again at each redraw
 * @returns {Stage}
 */
export function reliefStage(map, mesh, camera) {
  const terrain = terrainOf(mesh);
  const ground = (/** @type {Plot} */ plot) => {
    const pen = plot.ground, projection = framed(plot, map, mesh, terrain, camera), { lines, words } = axesOf(map, mesh, projection);
    /** @type {Space} */
    const space = { pixel: projection.pixel, share: ([x, y, loss]) => [shareOf(x, map.window[0]), shareOf(y, map.window[1]), heightOf(mesh, loss)] };
    reliefSpaces.set(plot, space);
    pen.lines({ fill: theme.line, stroke: theme.line, opacity: 0.35 }, floor.map(space.pixel));
    drawTerrain(pen, terrain, projection, camera);
    pen.lines({ stroke: theme.muted }, ...lines, ...words.map((word) => word.tick ?? []));
    for (const { content, at, rotation, tick, boxes } of words) {
      pen.text(content, at, { rotation, colour: tick ? theme.muted : theme.ink });
      for (const box of boxes) pen.reserveBox(box);
    }
    drawMinima(plot, space, map.minima, pen);
  };
  return { option: map.option, bare: true, ground };
}
