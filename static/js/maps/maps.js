// The pictures of many runs, which are loaded on first need.

import { addTexts } from "../common/dom.js";
import { connectAlphaBeta } from "./alpha_beta.js";
import { connectBasins } from "./basins.js";
import { connectRange } from "./range.js";

/**
 * Adds the new panels to the lab's. They show from its next draw.
 * @param {import("../lab/lab.js").Lab} lab
 * @param {{surface: import("../chart/panel.js").Panel}} panels
 */
export function connectMaps(lab, panels) {
  addTexts("map-texts");
  connectBasins(lab, panels.surface);
  Object.assign(panels, { alphaBeta: connectAlphaBeta(lab), range: connectRange(lab) });
}
