// The charts beside the surface.

import { fitPainter, fitStage } from "../chart/fit.js";
import { lossPainter, suitsLogScale } from "../chart/loss.js";
import { Panel } from "../chart/panel.js";
import { runsOnData } from "../chart/views.js";
import { weightsPainter } from "../chart/weights.js";
import { find, findAll, hit, setAttribute, setText } from "../common/dom.js";

/** @import { Lab } from "./lab.js" */

/**
 * The data chart, unless it is one that only a network has.
 * @param {import("../chart/replies.js").Scene} scene
 */
const plainFit = ({ fit }) => (fit?.kind === "confusion" ? undefined : fit);

/** @param {Lab} lab */
export function connectCharts(lab) {
  const fit = new Panel("fit"), curve = new Panel("curve"), weights = new Panel("weights");
  const equation = find("#equation"), accuracy = find("#accuracy"), heldOut = find("#held-out"), axisButtons = findAll("[data-axis]");

  find("#loss-axis").addEventListener("click", (event) => {
    const axis = hit(event, "[data-axis]")?.dataset.axis;
    if (axis) lab.change({ loss_axis: axis });
  });

  lab.on("scene", ({ scene }) => {
    fit.element.classList.toggle("absent", !scene.fit);
    find("#lab").classList.toggle("has-boundary", scene.fit?.kind === "boundary" && !scene.network);
    weights.element.classList.toggle("absent", !scene.weights);
    find("#compare").hidden = !scene.pins.length;
    const data = plainFit(scene);
    fit.plot.setStage(data && fitStage(data));
    curve.plot.setStage({ option: scene.curve });
    weights.plot.setStage(scene.weights ? { option: scene.weights } : undefined);
    weights.plot.remark = scene.maps[0].scaled;
  });

  lab.on("draw", ({ scene, runs, step, beat, query }) => {
    const suitsLog = suitsLogScale(runs), axis = suitsLog ? (query.get("loss_axis") ?? "log") : "linear";
    setAttribute(axisButtons[0], "aria-disabled", String(!suitsLog));
    setText(equation, step.equation ?? "");
    setAttribute(equation, "data-pin", String(runs[runs.length - 1].pin));
    setText(accuracy, step.accuracy ?? "");
    setText(heldOut, step.heldOut ?? "");
    for (const button of axisButtons) setAttribute(button, "aria-pressed", String(button.dataset.axis === axis));
    fit.plot.runs = runsOnData(scene, runs);
    curve.plot.runs = runs;
    const data = plainFit(scene);
    if (data) fit.plot.paint(fitPainter(data, fit.plot.runs, beat));
    curve.plot.paint(lossPainter(runs, axis === "log"));
    if (scene.weights) weights.plot.paint(weightsPainter(runs[runs.length - 1], scene.symbols, scene.maps[0].axes));
  });
  return { fit, curve, weights };
}
