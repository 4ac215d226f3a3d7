// One unit's picture, enlarged over the data while the pointer is on it.

import { fitPainter } from "../chart/fit.js";
import { theme } from "../chart/theme.js";
import { lettersOf } from "./tiles.js";

/** @import { Painter } from "../chart/plot.js" */
/** @import { Unit } from "../chart/replies.js" */
/** @import { Picture } from "../lab/lab.js" */

/**
 * @param {Picture} picture
 * @param {Unit} unit
 * @returns {Painter | undefined} nothing unless the data chart is the plane that the unit's picture shows
 */
export function unitPainter({ scene: { fit, network }, runs }, unit) {
  const run = runs[runs.length - 1], place = network?.layers.slice(0, -1).flat().indexOf(unit) ?? -1;
  const letters = network && place >= 0 && lettersOf(network, run.step)[place];
  if (!letters || fit?.kind !== "boundary") return undefined;
  const painter = fitPainter(fit, [{ ...run, step: { ...run.step, model: { chances: [letters] } } }], 0);
  return (plot) => {
    plot.pen.labelInCorner(network.words["diagram.output_of"].replace("{unit}", unit.symbol), theme.ink, plot.rect);
    return painter(plot);
  };
}
