// Fetching ahead of need, so that the next move of the slider or the next step waits for no network.

import { echartsLoaded } from "../chart/backdrop.js";
import { find } from "../common/dom.js";
import { changed } from "../common/net.js";
import { nearestStop } from "./slider.js";
import { stepOf } from "./store.js";

/** @import { Lab, Picture } from "./lab.js" */

/** A failure here will be met again, and told, if the user ever needs what it was for. */
const ignore = () => {};

/** In milliseconds: how long the picture rests before all that may come next is fetched, and the pace of that during a drag. */
const rest = 300, pace = 100;

/** @param {Lab} lab */
export function prefetch(lab) {
  const slider = find("#alpha-slider");
  /** @type {Picture | undefined} */
  let before;
  let drawnAt = 0, timer = 0, stopsAskedAt = -pace, isFetchingStops = false;

  // A run that plays by itself goes back to its last step when the slider is moved.
  const stepWanted = () => (lab.isGlancing ? Infinity : stepOf(lab.query));

  const fetchStops = () => {
    if (!lab.picture || lab.picture.store.isBorrowed || isFetchingStops || slider.closest("[inert], [hidden]")) return;
    const { store, scene, frame } = lab.picture, at = stepWanted();
    const stillWanted = () => lab.picture?.store === store && stepWanted() === at;
    [isFetchingStops, stopsAskedAt] = [true, performance.now()];
    store.fetchStopsAround(nearestStop(scene, frame.alpha), at, stillWanted).catch(ignore).finally(() => (isFetchingStops = false));
  };

  /**
   * @param {Picture} picture
   * @param {number[]} blocks of steps, counted from the step given
   * @param {number} from
   */
  const fetchSteps = ({ store, scene, query, last }, blocks, from) => {
    for (const block of blocks) store.fetch(changed(query, { at: Math.max(0, Math.min(last, from + block * scene.block)) })).catch(ignore);
  };

  const fetchAll = () => {
    const { picture } = lab;
    if (!picture?.scene.slider.reach) return;
    // At the last step, Play starts over.
    if (picture.at === picture.last) fetchSteps(picture, [0], 0);
    fetchSteps(picture, [-1, 0], picture.at);
    fetchStops();
  };

  const awaitRest = () => {
    const left = drawnAt + rest - performance.now();
    timer = left > 0 ? setTimeout(awaitRest, left) : 0;
    if (!timer) void echartsLoaded.then(fetchAll);
  };

  lab.on("draw", (picture) => {
    drawnAt = performance.now();
    const isSameScene = before?.store === picture.store, isSameRun = isSameScene && before?.frame.alpha === picture.frame.alpha;
    if (!before) void echartsLoaded.then(fetchAll);
    else if (isSameRun && before.at !== picture.at) fetchSteps(picture, picture.runs.length > 1 ? [-1, 0, 1] : [-1, 0, 1, 2], picture.at);
    else if (isSameScene && !isSameRun && drawnAt > stopsAskedAt + pace) fetchStops();
    before = picture;
    timer ||= setTimeout(awaitRest, rest);
  });
}
