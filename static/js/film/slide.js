// One frame of a film: the lab's charts laid out on a slide, whatever the screen's size.

import { fitPainter, fitStage } from "../chart/fit.js";
import { layOutKey } from "../chart/key.js";
import { textWidth } from "../chart/labels.js";
import { lossPainter, suitsLogScale } from "../chart/loss.js";
import { Plot } from "../chart/plot.js";
import { theme } from "../chart/theme.js";
import { runsOn, runsOnData, surfacePainter, surfaceStage } from "../chart/views.js";
import { weightsPainter } from "../chart/weights.js";
import { find, make, text } from "../common/dom.js";
import { hiddenBy } from "../lab/spoilers.js";
import { cameraOf } from "../lab/surface.js";
import { classKey, confusionChart, diagramChart } from "../network/charts.js";

/** @import { Rect } from "../chart/pen.js" */
/** @import { Painter, Stage } from "../chart/plot.js" */
/** @import { Shown } from "../chart/trail.js" */
/** @import { Picture } from "../lab/lab.js" */

/** @typedef {{name: string, stage: Stage, painter: (runs: Shown[]) => Painter}} Chart */

/** In the film's own pixels. */
const width = 1280, height = 720, lettering = 19;

/**
 * The charts in columns, the main one first. A panel that is enlarged on the page is alone.
 * @param {Picture} picture
 * @param {Shown[]} runs
 * @returns {Chart[][]}
 */
function chartsOf(picture, runs) {
  const { scene, query } = picture, { fit: data, network } = scene, last = (/** @type {Shown[]} */ shown) => shown[shown.length - 1];
  const look = { beat: 0, fog: query.get("fog") === "1", hide: [...hiddenBy(query), "future"] };
  const isLog = suitsLogScale(runs) && query.get("loss_axis") !== "linear";
  /** @type {Chart[]} */
  const maps = scene.maps.map((map, i) => ({
    name: "surface", stage: surfaceStage(map, runsOn(scene, i, runs), cameraOf(picture)), painter: (shown) => surfacePainter(map, runsOn(scene, i, shown), look),
  }));
  /** @type {Chart[]} */
  const fit = data ? [{ name: "fit", stage: fitStage(data), painter: (shown) => fitPainter(data, runsOnData(scene, shown), 0) }] : [];
  if (network && data?.kind === "confusion") fit[0] = { name: "fit", ...confusionChart(network, data) };
  const diagram = network ? [{ name: "network", ...diagramChart(network) }] : [];
  /** @type {Chart} */
  const curve = { name: "curve", stage: { option: scene.curve }, painter: (shown) => lossPainter(shown, isLog) };
  /** @type {Chart[]} */
  const weights = scene.weights ? [{ name: "weights", stage: { option: scene.weights }, painter: (shown) => weightsPainter(last(shown), scene.symbols, scene.maps[0].axes) }] : [];
  const large = [...diagram, ...maps, ...fit, curve, ...weights].filter(({ name }) => name === query.get("large"));
  if (large.length) return [large];
  if (network) return [diagram, fit, [curve]];
  return data?.kind === "boundary" && maps.length === 1 ? [fit, [...maps, curve]] : [maps, [...fit, curve]];
}

/**
 * Cuts a rectangle into even cells.
 * @param {Rect} whole
 * @param {number} count
 * @param {number} columns
 * @returns {Rect[]}
 */
function cellsOf(whole, count, columns) {
  const cell = { width: Math.floor(whole.width / columns), height: Math.floor(whole.height / Math.ceil(count / columns)) };
  return Array.from({ length: count }, (_, i) => ({ ...cell, x: whole.x + (i % columns) * cell.width, y: whole.y + Math.floor(i / columns) * cell.height }));
}

/**
 * @param {Picture} picture
 * @param {Shown[]} whole the picture's runs, with their futures
 * @param {Chart} [alone] the enlarged chart, if it is one that had to be fetched
 */
export function layOutSlide(picture, whole, alone) {
  const em = theme.size, ratio = lettering / em, size = { width: width / ratio, height: height / ratio };
  const page = new Plot(make("div"), { size, ratio });
  // Runs that go by a number on the charts are spelt out below them.
  page.runs = whole.filter(({ frame }) => frame.heading !== frame.label);
  page.remark = picture.scene.maps[0].scaled;
  page.legend = () => (alone ? [] : classKey(picture.scene.fit));
  page.setStage({ option: {}, bare: true });
  const keyHeight = layOutKey(page.key, size).height, key = layOutKey(page.key, { width: size.width, height: size.height - keyHeight });

  const groups = alone ? [[alone]] : chartsOf(picture, whole), room = { x: 0.5 * em, y: 2.2 * em, width: size.width - em, height: size.height - 2.5 * em - keyHeight };
  const placed = cellsOf(room, groups.length, groups.length).flatMap((side, k) =>
    cellsOf(side, groups[k].length, k ? 1 : Math.ceil(Math.sqrt(groups[k].length))).map((cell, i) => {
      const heading = 1.5 * em, plot = new Plot(make("div"), { size: { width: cell.width, height: Math.floor(cell.height - heading) }, ratio });
      plot.setStage(groups[k][i].stage);
      return { ...groups[k][i], plot, cell, top: cell.y + heading, title: i && !k ? "" : find(`#${groups[k][i].name}-panel h2`).textContent ?? "" };
    }));
  const context = /** @type {CanvasRenderingContext2D} */ (make("canvas", { width, height }).getContext("2d", { willReadFrequently: true }));

  /**
   * @param {Shown[]} runs
   * @param {number} at
   */
  const writeAround = (runs, at) => {
    const { pen } = page, { frame, step } = runs[runs.length - 1], count = text("script.step_of", { at, last: picture.last });
    if (runs.length === 1) pen.text(at < picture.last ? frame.label : `${frame.label}: ${frame.summary[0]}`, [em, 1.2 * em], { colour: theme.run, bold: true, align: "left" });
    pen.text(count, [size.width - em, 1.2 * em], { colour: theme.ink, align: "right" });
    for (const { name, title, cell } of placed) {
      pen.text(title, [cell.x + 0.5 * em, cell.y + 0.7 * em], { colour: theme.ink, bold: true, align: "left" });
      const note = name === "fit" && runs.length === 1 && !hiddenBy(picture.query).includes("equation") && (step.accuracy ?? step.equation);
      if (note && textWidth(title + note) < cell.width - 2 * em) pen.text(note, [cell.x + cell.width - 0.8 * em, cell.y + 0.7 * em], { colour: theme.run, align: "right" });
    }
    key.draw(pen);
    return page.readings;
  };

  return {
    /**
     * @param {Shown[]} runs
     * @param {number} at
     */
    draw(runs, at) {
      page.paint(() => writeAround(runs, at));
      context.fillStyle = theme.panel;
      context.fillRect(0, 0, width, height);
      page.copyTo(context, 0, 0);
      for (const { plot, painter, cell, top } of placed) {
        plot.paint(painter(runs));
        plot.copyTo(context, Math.round(cell.x * ratio), Math.round(top * ratio));
      }
      return context.getImageData(0, 0, width, height);
    },
    dispose: () => [page, ...placed.map(({ plot }) => plot)].forEach((plot) => plot.dispose()),
  };
}
