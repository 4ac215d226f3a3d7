// Every rate at once: the slider's colours, and their chart.

import { sweepPainter } from "../chart/sweep.js";
import { Panel } from "../chart/panel.js";
import { find } from "../common/dom.js";
import { getJSON, Refusal, retrying } from "../common/net.js";
import { togglePane } from "./panes.js";
import { connectSearches } from "./searches.js";
import { nearestStop, placeTick } from "./slider.js";
import { colourZones } from "./zones.js";

/** @import { Scene, Sweep } from "../chart/replies.js" */
/** @import { Lab, Picture } from "./lab.js" */

/** These settings do not change how any rate fares. */
export const irrelevant = { arrows: "", axes: "", data_window: "", fog: "", grid: "", hide: "", pin: "", search: "", see: "", show: "", test: "", view: "", window: "" };

/**
 * @param {Scene} scene
 * @param {Sweep | undefined} sweep
 */
function colourTrack(scene, sweep) {
  colourZones(sweep?.zones ?? [], sweep?.labels ?? {});
  placeTick(find("#fastest"), scene, sweep?.fastest ?? -1);
  find("#fastest").classList.toggle("past-limit", scene.slider.limitStop >= 0 && (sweep?.fastest ?? 0) > scene.slider.limitStop);
}

/**
 * Lets a click on a chart of rates choose one.
 * @param {import("../chart/plot.js").Plot} plot
 * @param {Lab} lab
 */
export function pickRateOn(plot, lab) {
  plot.element.addEventListener("click", (event) => {
    if (!lab.picture) return;
    const { scene } = lab.picture, [power] = plot.valuesAt(plot.pointer(event));
    lab.change({ alpha: scene.slider.rates[nearestStop(scene, 10 ** power)] });
  });
}

/** @param {Lab} lab */
export function connectSweep(lab) {
  const panel = new Panel("sweep"), toggle = find("#sweep-toggle");
  /** @type {Sweep | undefined} Only ever that of the picture on show. */
  let sweep;
  /** @type {AbortController | undefined} */
  let request;
  let url = "", timer = 0;

  /** @param {Picture} picture */
  const paint = ({ scene, frame }) => {
    if (!sweep) return;
    // Where runs are costly, the sweep has passed over some stops. The run on show knows better.
    const stop = scene.slider.rates.indexOf(frame.alpha);
    if (stop >= 0 && frame.zone && sweep.zones[stop] !== frame.zone) {
      sweep.zones[stop] = frame.zone;
      colourTrack(scene, sweep);
    }
    if (!panel.element.hidden) panel.plot.paint(sweepPainter(sweep, scene.slider.rates, frame.alpha));
  };

  /** @param {Sweep | undefined} fresh */
  const show = (fresh) => {
    sweep = fresh;
    panel.plot.element.style.visibility = sweep ? "" : "hidden";
    panel.plot.setStage(sweep && { option: sweep.option });
    if (!lab.picture) return;
    colourTrack(lab.picture.scene, sweep);
    paint(lab.picture);
  };

  /** Progress and failures are told only while the chart is open, and so awaited. */
  const load = async () => {
    const isAwaited = () => !panel.element.hidden;
    if (!sweep && isAwaited()) lab.emit("waiting", true);
    if (sweep || request) return;
    const mine = (request = new AbortController()), { signal } = mine;
    try {
      show(await retrying(() => getJSON(url, { signal }), signal, (outage) => isAwaited() && lab.emit("outage", outage)));
    } catch (error) {
      if (error instanceof Refusal && isAwaited()) lab.emit("refusal", { field: "", message: error.message });
    }
    if (request !== mine) return;
    request = undefined;
    if (!lab.isCurrent) return;
    lab.emit("waiting", false);
    lab.emit("outage", undefined);
  };
  const stop = () => {
    clearTimeout(timer);
    request?.abort();
    request = undefined;
  };

  lab.on("scene", ({ scene, store }) => {
    const wanted = store.url("sweep", irrelevant), isFirst = !url;
    if (wanted === url) return;
    url = wanted;
    stop();
    show(undefined);
    // Where even one run is slow, hundreds are not spent unasked. The pause lets a drag go by.
    if (scene.slider.reach > 0 || !panel.element.hidden) timer = setTimeout(load, isFirst ? 0 : 120);
  });
  lab.on("draw", paint);

  toggle.addEventListener("click", () => {
    panel.element.hidden = !panel.element.hidden;
    toggle.ariaExpanded = String(!panel.element.hidden);
    if (panel.element.hidden && lab.query.get("large") === "sweep") lab.change({ large: "" });
    togglePane("sweep", !panel.element.hidden);
    if (panel.element.hidden || !lab.picture) return;
    paint(lab.picture);
    void load();
  });
  lab.on("draw", ({ query }) => lab.isCurrent && query.get("large") === "sweep" && panel.element.hidden && toggle.click());
  pickRateOn(panel.plot, lab);
  find("#cancel").addEventListener("click", stop);
  connectSearches(lab, irrelevant);
  return panel;
}
