// Every rate at once: the slider's colours, the chart of steps needed, and the three rates to compare.

import { sweepPainter } from "../chart/sweep.js";
import { Panel } from "../chart/panel.js";
import { find } from "../common/dom.js";
import { getJSON, Refusal, Unavailable } from "../common/net.js";
import { nearestStop, placeTick } from "./slider.js";
import { sceneKey } from "./store.js";
import { colourZones } from "./zones.js";

/** @import { Scene, Sweep } from "../chart/replies.js" */
/** @import { Lab, Picture } from "./lab.js" */

/** These settings do not change how any rate fares. */
const irrelevant = { arrows: "", axes: "", data_window: "", grid: "", hide: "", pin: "", search: "", show: "", test: "", view: "", window: "" };

/**
 * @param {Scene} scene
 * @param {Sweep | undefined} sweep
 */
function colourTrack(scene, sweep) {
  colourZones(sweep?.zones ?? [], scene.slider.rates.length - 1);
  placeTick(find("#fastest"), scene, sweep?.fastest ?? -1);
  find("#fastest").classList.toggle("past-limit", scene.slider.limitStop >= 0 && (sweep?.fastest ?? 0) > scene.slider.limitStop);
}

/** @param {Lab} lab */
export function connectSweep(lab) {
  const panel = new Panel("sweep"), toggle = find("#sweep-toggle");
  /** @type {Sweep | undefined} */
  let sweep;
  /** @type {{url: string, stopper: AbortController, reply: Promise<Sweep>} | undefined} */
  let request;
  let timer = 0;

  const paint = () => {
    if (sweep && lab.picture && !panel.element.hidden) {
      panel.plot.paint(sweepPainter(sweep, lab.picture.scene.slider.rates, lab.picture.frame.alpha));
    }
  };

  /** @param {Picture} picture */
  const load = async ({ store, scene }) => {
    const url = store.url("sweep", irrelevant);
    if (request?.url !== url) {
      request?.stopper.abort();
      const stopper = new AbortController();
      request = { url, stopper, reply: getJSON(url, { signal: stopper.signal }) };
    }
    const mine = request;
    try {
      sweep = await mine.reply;
    } catch (error) {
      if (request !== mine) throw error;
      request = sweep = undefined;
      if (error instanceof Unavailable) timer = setTimeout(refresh, 3000);
      throw error;
    } finally {
      if (lab.picture?.store === store) colourTrack(scene, sweep);
    }
    panel.plot.setStage({ option: sweep.option });
    paint();
  };
  const refresh = () => lab.picture && load(lab.picture).catch(() => {});

  /**
   * Shows progress and failures for something that the user is waiting for.
   * @param {(picture: Picture) => Promise<unknown>} work
   */
  const demand = async (work) => {
    if (!lab.picture) return;
    lab.emit("waiting", true);
    try {
      await work(lab.picture);
    } catch (error) {
      if (error instanceof Refusal || error instanceof Unavailable) lab.emit("refusal", { field: "", message: error.message });
    }
    if (lab.isCurrent) lab.emit("waiting", false);
  };

  lab.on("scene", ({ scene, store }) => {
    clearTimeout(timer);
    if (request?.url !== store.url("sweep", irrelevant)) request?.stopper.abort();
    // Where even one run is slow, hundreds are not spent unasked.
    if (scene.slider.reach > 0) timer = setTimeout(refresh, sweep ? 120 : 0);
    else colourTrack(scene, (sweep = undefined));
  });
  lab.on("draw", paint);

  toggle.addEventListener("click", () => {
    panel.element.hidden = !panel.element.hidden;
    toggle.ariaExpanded = String(!panel.element.hidden);
    if (!panel.element.hidden) void demand(load);
  });
  panel.plot.element.addEventListener("click", (event) => {
    if (!lab.picture) return;
    const { scene } = lab.picture, [power] = panel.plot.valuesAt(panel.plot.pointer(event));
    lab.change({ alpha: scene.slider.rates[nearestStop(scene, 10 ** power)] });
  });

  let choosing = new AbortController();
  find("#three-rates").addEventListener("click", () => demand(async ({ store }) => {
    choosing.abort();
    choosing = new AbortController();
    const changes = await getJSON(store.url("three-rates", irrelevant), { signal: choosing.signal });
    if (sceneKey(lab.query) === store.key) lab.change({ ...changes, at: "", beat: "" });
  }));
  find("#cancel").addEventListener("click", () => {
    request?.stopper.abort();
    choosing.abort();
  });
}
