// The colours of cells, by the letters that the server gives them, and their key.

import { zoneColour } from "../chart/sweep.js";
import { blend, theme } from "../chart/theme.js";
import { make } from "../common/dom.js";

/** @import { Pen } from "../chart/pen.js" */
/** @import { Cells } from "../chart/replies.js" */

/** For the minima. None is red or grey, which are the other fates'. */
const hues = ["rgb(0,170,110)", "rgb(30,130,255)", "rgb(240,205,0)", "rgb(160,90,245)", "rgb(0,205,225)", "rgb(150,205,40)", "rgb(60,70,200)"];
const speeds = "ABCDEFGH";

/** @param {string} paint */
export function colourOf(paint) {
  if (speeds.includes(paint)) return blend(theme.converged, theme.panel, (0.8 * speeds.indexOf(paint)) / (speeds.length - 1));
  if (paint === "d") return blend(theme.panel, zoneColour("diverged"), 0.5);
  if (paint === "t") return blend(theme.panel, zoneColour("trapped"), 0.62);
  return paint === "w" ? blend(theme.panel, theme.muted, 0.2) : blend(theme.panel, hues[Number(paint)], 0.48);
}

/**
 * Paints the cells, with one shape for each colour.
 * @param {Pen} pen
 * @param {Cells} cells
 * @param {number[]} xs the columns' edges, in pixels
 * @param {number[]} ys the rows'
 */
export function paintCells(pen, { paints, across }, xs, ys) {
  /** @type {Map<string, number[][]>} */
  const boxes = new Map();
  // Edges on whole pixels leave no seams.
  const [lefts, bottoms] = [xs, ys].map((edges) => edges.map((edge) => Math.round(edge * theme.ratio) / theme.ratio));
  for (let row = 0; row < ys.length - 1; row++) {
    for (const { 0: run, 1: paint, index = 0 } of paints.slice(row * across.length, (row + 1) * across.length).matchAll(/(\S)\1*/g)) {
      const box = [lefts[index], bottoms[row + 1], lefts[index + run.length] - lefts[index], bottoms[row] - bottoms[row + 1]];
      if (!boxes.get(paint)?.push(box)) boxes.set(paint, [box]);
    }
  }
  for (const [paint, own] of boxes) pen.path({ fill: colourOf(paint) }, (path) => own.forEach(([x, y, width, height]) => path.rect(x, y, width, height)));
}

/**
 * The edges of cells, half-way between their values.
 * @param {number[]} values
 */
export function edgesOf(values) {
  const last = values.length - 1, beyond = [2 * values[0] - values[1], ...values, 2 * values[last] - values[last - 1]];
  return beyond.slice(1).map((value, i) => (beyond[i] + value) / 2);
}

/**
 * @param {number[]} values
 * @param {number} value
 */
export function nearest(values, value) {
  const gaps = values.map((other) => Math.abs(other - value));
  return gaps.indexOf(Math.min(...gaps));
}

/**
 * Puts a key under a panel's charts.
 * @param {HTMLElement} panel
 * @param {string} name
 */
export function addKey(panel, name) {
  const key = make("p", { id: `${name}-key`, className: "cell-key", tabIndex: 0 });
  panel.querySelector(".plots")?.after(key);
  return key;
}

/**
 * @param {HTMLElement} key
 * @param {{reply?: Pick<Cells, "caption" | "key" | "note">, excuse: string, isBusy: boolean}} feed
 * @param {string} hint
 */
export function fillKey(key, { reply, excuse, isBusy }, hint) {
  key.ariaBusy = String(isBusy);
  if (!reply) return key.replaceChildren(excuse);
  const entries = reply.key.map(({ paints, words, detail }) => {
    const swatches = [...paints].map((paint) => {
      const swatch = make("i");
      swatch.style.background = colourOf(paint);
      return swatch;
    });
    return make("span", { title: detail }, ...swatches, words, make("span", { className: "unseen" }, detail && `: ${detail}`));
  });
  const asides = [make("span", { className: "notes" }, reply.note ?? ""), make("span", { className: "notes invitation" }, hint)];
  key.replaceChildren(...[make("span", {}, reply.caption), ...entries, ...asides].flatMap((part) => [part, " "]));
}

/**
 * The key in one line, for a saved picture.
 * @param {Cells} cells
 */
export function keyInWords({ caption, key }) {
  return `${caption} ${key.map(({ words }) => words).join("; ")}`;
}
