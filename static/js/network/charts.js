// A network's charts that come with its steps, as the page and a film draw them.

import { blend, theme } from "../chart/theme.js";
import { confusionPainter } from "./confusion.js";
import { diagramPainter, diagramStage } from "./diagram.js";

/** @import { Key } from "../chart/key.js" */
/** @import { Fit, Network } from "../chart/replies.js" */
/** @import { Role } from "../chart/theme.js" */
/** @import { Chart } from "./fetched.js" */

/**
 * @param {Network} network
 * @returns {Chart}
 */
export function diagramChart(network) {
  return { stage: diagramStage, painter: (runs) => diagramPainter(network, runs[runs.length - 1].step, { beat: 0 }) };
}

/**
 * @param {Network} network
 * @param {Fit} fit
 * @returns {Chart}
 */
export function confusionChart({ layers, words }, fit) {
  const letters = layers[layers.length - 1].map(({ symbol }) => symbol);
  return { stage: diagramStage, painter: (runs) => confusionPainter(fit, letters, runs[runs.length - 1].step, words["diagram.count"]) };
}

/**
 * Names the classes under a saved picture of their boundary.
 * @param {Fit | undefined} fit
 * @returns {Key}
 */
export function classKey(fit) {
  return fit?.kind === "boundary" ? (fit.key ?? []).map(({ name, role, mark }) => ({ words: `${mark} ${name}`, colour: theme[/** @type {Role} */ (role)] })) : [];
}

/**
 * @param {Network} network
 * @returns {Key}
 */
export function signKey({ words }) {
  // Plain amber is too pale to be read as words.
  return [{ words: words["diagram.positive"], colour: theme.positive }, { words: words["diagram.negative"], colour: blend(theme.negative, theme.ink, 0.4) }];
}
