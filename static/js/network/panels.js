// Connects a network's panels to the lab, which takes this module with import() when it first meets a network.

import { Panel } from "../chart/panel.js";
import { find, hit } from "../common/dom.js";
import { choosePane } from "../lab/panes.js";
import { classKey, confusionChart, signKey } from "./charts.js";
import { DiagramPanel } from "./diagram_panel.js";
import { FetchedPanel } from "./fetched_panel.js";

/** @import { Lab, Picture } from "../lab/lab.js" */

/** On a large screen the tabs open a drawer under the data and the loss, and the tab that is open shuts it. */
function connectDrawer() {
  find("#tabs").addEventListener("click", (event) => {
    const isDrawer = getComputedStyle(find("#tabs")).getPropertyValue("--drawer");
    if (!isDrawer || hit(event, "[data-pane]")?.ariaPressed !== "true") return;
    event.stopPropagation();
    choosePane("fit");
  });
}

/**
 * @param {Lab} lab
 * @param {{fit: Panel, surface: Panel}} others
 */
export function connectNetwork(lab, { fit, surface }) {
  const network = new DiagramPanel(lab);
  const panels = { network, surface, accuracies: new Panel("accuracies"), gradients: new Panel("gradients"), sharpness: new Panel("sharpness") };
  const fetched = /** @type {const} */ (["accuracies", "gradients", "sharpness", "surface"]).map((name) =>
    new FetchedPanel(lab, name, panels[name], name === "sharpness" || name === "surface"));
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
    for (const panel of fetched) panel.draw();
  };
  lab.on("scene", stage);
  lab.on("draw", draw);
  if (lab.picture) for (const catchUp of [stage, draw]) catchUp(lab.picture);
  connectDrawer();
  return panels;
}
