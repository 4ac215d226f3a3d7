// Connects the lab's parts. A page that builds on the lab imports this module.

import "../common/page.js";
import { echartsLoaded } from "../chart/backdrop.js";
import { connectClass } from "../class/hook.js";
import { embedded, find } from "../common/dom.js";
import { connectData } from "../data/main.js";
import { connectBeta } from "./beta.js";
import { connectCharts } from "./charts.js";
import { connectCompare } from "./compare.js";
import { connectFilmButton } from "./film_button.js";
import { connectFirstVisit } from "./first_visit.js";
import { connectKeys } from "./keys.js";
import { Lab } from "./lab.js";
import { connectModel } from "./model.js";
import { awaitNetwork } from "./network.js";
import { connectNumbers } from "./numbers.js";
import { connectPanes } from "./panes.js";
import { connectPhases } from "./phases.js";
import { prefetch } from "./prefetch.js";
import { connectPresenting } from "./present.js";
import { connectRegions } from "./regions.js";
import { connectSettings } from "./settings.js";
import { connectShare } from "./share.js";
import { connectSights } from "./sights.js";
import { connectSlider } from "./slider.js";
import { connectSpoilers } from "./spoilers.js";
import { connectStatus } from "./status.js";
import { Stepper } from "./stepper.js";
import { SurfacePanel } from "./surface.js";
import { connectSweep } from "./sweep.js";
import { connectVerdict } from "./verdict.js";
import { connectZoom } from "./zoom.js";

const { query, scene, refused } = embedded("opening");

export const lab = new Lab(query);
export const stepper = new Stepper(lab);
// Text goes in before the charts measure the room that it leaves them.
for (const connect of [connectPresenting, connectSpoilers, connectSettings, connectStatus, connectRegions, connectSlider, connectBeta, connectVerdict, connectNumbers, connectCompare, connectPhases, connectPanes]) {
  connect(lab);
}
export const panels = { ...connectCharts(lab), surface: new SurfacePanel(lab), sweep: connectSweep(lab) };
for (const connect of [connectZoom, connectFilmButton, prefetch]) connect(lab);
for (const connect of [connectKeys, connectShare, connectModel, connectFirstVisit]) connect(lab, stepper);
awaitNetwork(lab, panels);
connectData(lab, panels.fit.plot);
connectSights(lab, panels);
lab.begin(scene);

if (refused) {
  const box = document.getElementById(refused.field === "alpha" ? "alpha" : `quick-${refused.field}`);
  if (box instanceof HTMLInputElement) box.value = refused.value;
  lab.emit("refusal", { field: refused.field, message: refused.error });
}

connectClass();

requestAnimationFrame(() => setTimeout(() => performance.mark("first-path")));
// The maths font is large, so it is asked for only once the first plot has been painted.
void echartsLoaded.then(() => requestAnimationFrame(() => setTimeout(() => {
  performance.mark("first-plot");
  find("#lab").classList.add("typeset");
})));
