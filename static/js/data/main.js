// Connects the ways to bring and change one's own data.

import { Editor } from "./editor.js";
import { Points } from "./points.js";

/** @import { Plot } from "../chart/plot.js" */
/** @import { Lab } from "../lab/lab.js" */

/**
 * @param {Lab} lab
 * @param {Plot} plot of the data and the fit
 */
export function connectData(lab, plot) {
  return new Editor(lab, plot, new Points(lab));
}
