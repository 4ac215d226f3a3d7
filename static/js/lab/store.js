// The frames and steps fetched for one scene.

import { changed, encode, getJSON } from "../common/net.js";

/** @import { Changes } from "../common/net.js" */
/** @import { Frame, Scene, Step } from "../chart/replies.js" */

/** @typedef {{frame: Frame, steps: Map<number, Step>}} Run */

/** These settings change neither the scene nor any frame, only which of them is drawn, and how. None is in the form, which the server writes. */
const drawnLocally = { alpha: "", at: "", beat: "", camera: "", large: "", loss_axis: "", present: "", simple: "" };

/** @type {WeakMap<URLSearchParams, string>} A query is never altered, and each move asks several times. */
const keys = new WeakMap();

/**
 * The same for any two queries that share a scene.
 * @param {URLSearchParams} query
 */
export function sceneKey(query) {
  if (!keys.has(query)) {
    // The other sights fetch their own numbers.
    const see = ["step", "curvature"].filter((sight) => query.get("see")?.split(",").includes(sight)).join(",");
    const key = changed(query, { ...drawnLocally, see, lang: document.documentElement.lang });
    key.sort();
    keys.set(query, encode(key));
  }
  return keys.get(query) ?? "";
}

/** @param {URLSearchParams} query */
export function stepOf(query) {
  return Number(query.get("at") ?? Infinity);
}

/**
 * @param {Frame} frame
 * @returns {Run}
 */
function runOf(frame) {
  return { frame, steps: new Map([[frame.step.at, frame.step]]) };
}

/**
 * A run that has ended stays at its last step.
 * @param {Run | undefined} run
 * @param {number} at
 */
export function stepIn(run, at) {
  return run?.steps.get(Math.min(at, run.frame.last));
}

export class Store {
  /** @type {Map<string, Run>} by the text of the rate */
  #runs = new Map();
  /** @type {Map<string, Promise<void>>} */
  #pending = new Map();
  #stopper = new AbortController();
  /** The text of each stop's rate. */
  #stops;

  /**
   * @param {Scene} scene
   * @param {URLSearchParams} query that the scene was made for
   */
  constructor(scene, query) {
    this.scene = scene;
    this.key = sceneKey(query);
    this.#stops = scene.slider.rates.map(String);
    this.#runs.set(query.get("alpha") ?? "", runOf(scene.frame));
    this.pins = scene.pins.map((pin) => runOf(pin.frame));
  }

  /** @param {URLSearchParams} query */
  run(query) {
    return this.#runs.get(query.get("alpha") ?? "");
  }

  /** @param {URLSearchParams} query */
  has(query) {
    return [this.run(query), ...this.pins].every((run) => stepIn(run, stepOf(query)));
  }

  /**
   * @param {string} route
   * @param {Changes} changes
   */
  url(route, changes) {
    return `lab/${route}?${encode(changed(this.key, changes))}`;
  }

  /**
   * Fetches what the query lacks.
   * @param {URLSearchParams} query
   */
  async fetch(query) {
    const alpha = query.get("alpha") ?? "", at = stepOf(query), run = this.run(query);
    const stop = this.#stops.indexOf(alpha);
    const first = run ? this.#fetchSteps(run, at, { alpha, run: 0 }) : this.#fetchFrames(stop < 0 ? { alpha } : this.#batchOf(stop), at);
    await Promise.all([first, ...this.pins.map((pin, i) => this.#fetchSteps(pin, at, { run: i + 1 }))]);
  }

  /**
   * Fetches the slider's stops, nearest first, as far as the server has said is cheap.
   * @param {number} centre
   * @param {number} at
   * @param {() => boolean} stillWanted
   */
  async fetchStopsAround(centre, at, stillWanted) {
    const missing = [...this.#stops.keys()].filter((stop) => Math.abs(stop - centre) < this.scene.slider.reach && !stepIn(this.#runs.get(this.#stops[stop]), at));
    const batches = [...new Set(missing.sort((a, b) => Math.abs(a - centre) - Math.abs(b - centre)).map((stop) => this.#batchOf(stop).stop))];
    const worker = async () => {
      for (let stop; stillWanted() && (stop = batches.shift()) !== undefined; ) await this.#fetchFrames({ stop }, at);
    };
    // Browsers allow six connections, and the user's own requests must not queue.
    await Promise.all([worker(), worker(), worker(), worker()]);
  }

  /** Drops every request under way. */
  abort() {
    this.#stopper.abort();
    this.#stopper = new AbortController();
    this.#pending.clear();
  }

  /** @param {number} stop */
  #batchOf(stop) {
    return { stop: stop - (stop % this.scene.slider.batch) };
  }

  /**
   * @param {{alpha: string} | {stop: number}} which
   * @param {number} at
   */
  #fetchFrames(which, at) {
    return this.#once(this.url("frames", { ...which, at: at < Infinity ? at : "" }), (/** @type {Frame[]} */ frames) => {
      for (const frame of frames) {
        const rate = "alpha" in which ? which.alpha : String(frame.alpha);
        if (!this.#runs.get(rate)?.steps.set(frame.step.at, frame.step)) this.#runs.set(rate, runOf(frame));
      }
    });
  }

  /**
   * @param {Run} run
   * @param {number} at
   * @param {Changes} which
   */
  async #fetchSteps(run, at, which) {
    if (stepIn(run, at)) return;
    const step = Math.min(at, run.frame.last);
    await this.#once(this.url("steps", { ...which, at: step - (step % this.scene.block) }), (/** @type {Step[]} */ steps) => {
      if (run.steps.size > 4000) run.steps.clear(); // playing a very long run must not fill the memory
      for (const fetched of steps) run.steps.set(fetched.at, fetched);
    });
  }

  /**
   * @param {string} url
   * @param {(body: any) => void} keep
   */
  #once(url, keep) {
    const request = this.#pending.get(url) ?? getJSON(url, { signal: this.#stopper.signal }).then(keep).finally(() => {
      if (this.#pending.get(url) === request) this.#pending.delete(url);
    });
    this.#pending.set(url, request);
    return request;
  }
}
