// Code that a first visit does without.

/** @import { Lab, Picture } from "./lab.js" */

/**
 * Loads and connects some code once a picture needs it. A failed download is tried again at the next draw.
 * @template Module
 * @param {Lab} lab
 * @param {(picture: Picture) => unknown} isNeeded
 * @param {() => Promise<Module>} load
 * @param {(module: Module) => void} connect
 */
export function loadOnNeed(lab, isNeeded, load, connect) {
  let isAsked = false;
  lab.on("draw", (picture) => {
    if (isAsked || !isNeeded(picture)) return;
    isAsked = true;
    load().then((module) => {
      connect(module);
      lab.redraw();
    }, () => (isAsked = false));
  });
}
