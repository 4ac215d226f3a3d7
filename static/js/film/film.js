// A run as an animated picture for slides. Pages take this module with import().

import { echartsLoaded } from "../chart/backdrop.js";
import { changed } from "../common/net.js";
import { stepIn } from "../lab/store.js";
import { fetchChart, fetchedIn, orderFor } from "../network/fetched.js";
import { beginGIF } from "./gif.js";
import { layOutSlide } from "./slide.js";

/** @import { Step } from "../chart/replies.js" */
/** @import { Shown } from "../chart/trail.js" */
/** @import { Picture } from "../lab/lab.js" */
/** @import { Run } from "../lab/store.js" */

/**
 * The steps to show, and each one's milliseconds. A run does most in its first steps, so those go slowly.
 * @param {number} last
 */
function timetable(last) {
  const frames = [];
  for (let at = 0; at < last; at += Math.ceil((at + 1) / 12)) frames.push({ at, delay: at ? Math.max(80, Math.min(330, 1200 / at)) : 800 });
  return [...frames, { at: last, delay: 2500 }];
}

/**
 * The picture's runs at another step, with nothing cut from their paths.
 * @param {Picture} picture
 * @param {number} at
 * @returns {Promise<Shown[]>}
 */
async function runsAt({ store, query, runs, pins }, at) {
  const wanted = changed(query, { at });
  while (!store.has(wanted)) await store.fetch(wanted);
  return runs.map((shown) => {
    const run = store.pins[pins.indexOf(shown)] ?? /** @type {Run} */ (store.run(query));
    return { ...shown, frame: run.frame, step: /** @type {Step} */ (stepIn(run, at)) };
  });
}

/**
 * Films the runs on show from their first step to their last.
 * @param {Picture} picture
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Blob>} a GIF. It fails as getJSON does
 */
export async function film(picture, signal, onProgress) {
  const frames = timetable(picture.last), [first, last] = await Promise.all([runsAt(picture, 0), runsAt(picture, picture.last), echartsLoaded]);
  const name = picture.query.get("large") ?? "";
  const fetched = fetchedIn(picture.scene).includes(name) ? { name, ...(await fetchChart(orderFor(name, picture, true), signal)) } : undefined;
  const slide = layOutSlide(picture, last, fetched);
  try {
    const gif = await beginGIF([slide.draw(first, 0), slide.draw(last, picture.last)]);
    for (const [i, { at, delay }] of frames.entries()) {
      // The next few are asked for early. A failure is met again in its turn.
      for (const later of frames.slice(i + 1, i + 4)) runsAt(picture, later.at).catch(() => {});
      const runs = await runsAt(picture, at);
      await new Promise((resolve) => setTimeout(resolve)); // lets the page show the progress and hear a click
      signal.throwIfAborted();
      gif.add(slide.draw(runs, at), delay);
      onProgress((i + 1) / frames.length);
    }
    return gif.end();
  } finally {
    slide.dispose();
  }
}
