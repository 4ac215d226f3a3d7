// Connects a network's panels to the lab, which takes this module with import() when it first meets a network.

import { Panel } from "../chart/panel.js";
import { connectBeatButtons } from "./beat_buttons.js";
import { classKey, confusionChart, signKey } from "./charts.js";
import { DiagramPanel } from "./diagram_panel.js";
import { FetchedPanel } from "./fetched_panel.js";
import { connectTabs } from "./tabs.js";
import { unitPainter } from "./unit.js";

/** @import { Lab, Picture } from "../lab/lab.js" */

/**
 * @param {Lab} lab
 * @param {{fit: Panel, surface: Panel}} others
 * @param {string[]} histories the names of the charts by step
 */
export function connectNetwork(lab, { fit, surface }, histories) {
  const network = new DiagramPanel(lab, () => lab.redraw());
  const panels = { ...Object.fromEntries(histories.map((name) => [name, new Panel(name)])), surface };
  const fetched = Object.entries(panels).map(([name, panel]) => new FetchedPanel(lab, name, panel));
  /** @type {import("./fetched.js").Chart | undefined} */
  let confusion;

  /** @param {Picture} picture */
  const stage = (picture) => {
    const { scene } = picture;
    network.stage(picture);
    for (const panel of fetched) panel.stage();
    confusion = scene.network && scene.fit?.kind === "confusion" ? confusionChart(scene.network, scene.fit) : undefined;
    if (confusion) fit.plot.setStage(confusion.stage);
    fit.plot.legend = () => classKey(scene.fit);
    network.plot.legend = () => (scene.network ? signKey(scene.network) : []);
  };
  /** @param {Picture} picture */
  const draw = (picture) => {
    network.draw(picture);
    if (confusion) fit.plot.paint(confusion.painter(picture.runs));
    const unit = network.pointedAt && unitPainter(picture, network.pointedAt);
    if (unit) fit.plot.paint(unit);
    for (const panel of fetched) panel.draw();
  };
  connectBeatButtons(lab);
  connectTabs();
  lab.on("scene", stage);
  lab.on("draw", draw);
  if (lab.picture) stage(lab.picture);
  return { network, ...panels };
}
