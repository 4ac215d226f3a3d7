// Connects the ways to bring and change one's own data.

import { find, hit } from "../common/dom.js";
import { DataDialog } from "./dialog.js";
import { Editor } from "./editor.js";
import { connectFile } from "./file.js";
import { connectGenerator } from "./generator.js";
import { Points } from "./points.js";
import { connectPredictor } from "./predictor.js";
import { connectTable } from "./table.js";
import { connectUploads } from "./uploads.js";

/** @import { Plot } from "../chart/plot.js" */
/** @import { Lab } from "../lab/lab.js" */

/**
 * @param {Lab} lab
 * @param {Plot} plot of the data and the fit
 */
export function connectData(lab, plot) {
  const points = new Points(lab), editor = new Editor(lab, plot, points), dialog = new DataDialog(lab);
  connectFile(dialog);
  connectGenerator(dialog);
  connectUploads(lab, dialog);
  connectPredictor(lab, dialog);
  connectTable(lab, dialog, points, editor);
  find("#lab").addEventListener("click", (event) => {
    if (!hit(event, "#raw-run")) return;
    lab.change({ scale: "", start: "", window: "", at: "", beat: "" });
    find("#alpha-slider").focus({ preventScroll: true });
  });
}
