// The frames and steps fetched for one scene.

import { changed, encode, getJSON } from "../common/net.js";

/** @import { Changes } from "../common/net.js" */
/** @import { Frame, Scene, Step } from "../chart/replies.js" */

/** @typedef {{frame: Frame, steps: Map<number, Step>}} Run */

/** These settings change neither the scene nor any frame, only which of them is drawn, and how. None is in the form, which the server writes. */
const drawnLocally = { alpha: "", at: "", beat: "", camera: "", large: "", loss_axis: "", present: "", simple: "" };

/** β's slider goes from 0 by hundredths. */
export const betaStops = 100;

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
  /** @type {Map<string, Store>} by key */
  #borrowers = new Map();
  /** @type {Run[]} */
  pins = [];

  /**
   * @param {Scene} scene
   * @param {URLSearchParams} query that the scene was made for, unless it is borrowed
   * @param {Store} [lender]
   */
  constructor(scene, query, lender) {
    this.scene = scene;
    this.key = sceneKey(query);
    /** Whether the scene is that of another β. Its slider, its pin and its identity are then not this run's. */
    this.isBorrowed = !!lender;
    this.#stops = lender ? [] : scene.slider.rates.map(String);
    if (!lender) this.#runs.set(query.get("alpha") ?? "", runOf(scene.frame));
    this.pins = lender?.pins ?? scene.pins.map((pin) => runOf(pin.frame));
  }

  /**
   * A store for a query that differs at most in β. It borrows this scene, since a drag cannot wait for one at every stop.
   * @param {URLSearchParams} query
   * @returns {Store | undefined}
   */
  lend(query) {
    const key = sceneKey(query);
    if (key === this.key) return this;
    if (!this.#borrowers.has(key) && sceneKey(changed(query, { beta: new URLSearchParams(this.key).get("beta") ?? "" })) === this.key) {
      this.#borrowers.set(key, new Store(this.scene, query, this));
    }
    return this.#borrowers.get(key);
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
    const missing = [...this.#stops.keys()].filter((stop) => !stepIn(this.#runs.get(this.#stops[stop]), at));
    await this.#fetchAround(centre, missing, (stop) => this.#fetchFrames({ stop }, at), stillWanted);
  }

  /**
   * The same for the stops of β, at the query's rate and step.
   * @param {number} centre
   * @param {URLSearchParams} query
   * @param {() => boolean} stillWanted
   */
  async fetchBetasAround(centre, query, stillWanted) {
    const alpha = query.get("alpha") ?? "", at = stepOf(query);
    const storeAt = (/** @type {number} */ stop) => /** @type {Store} */ (this.lend(changed(query, { beta: stop / betaStops })));
    const missing = [...Array(betaStops).keys()].filter((stop) => !stepIn(storeAt(stop).run(query), at));
    await this.#fetchAround(centre, missing, (stop) => {
      const url = this.url("frames", { alpha, beta: "", beta_stop: stop, at: at < Infinity ? at : "" });
      return this.#once(url, (/** @type {Frame[]} */ frames) => frames.forEach((frame, i) => storeAt(stop + i).#keep(alpha, frame)));
    }, stillWanted);
  }

  /**
   * @param {number} centre
   * @param {number[]} missing stops
   * @param {(first: number) => Promise<void>} fetchBatch
   * @param {() => boolean} stillWanted
   */
  async #fetchAround(centre, missing, fetchBatch, stillWanted) {
    const near = missing.filter((stop) => Math.abs(stop - centre) < this.scene.slider.reach).sort((a, b) => Math.abs(a - centre) - Math.abs(b - centre));
    const batches = [...new Set(near.map((stop) => this.#batchOf(stop).stop))];
    const worker = async () => {
      for (let stop; stillWanted() && (stop = batches.shift()) !== undefined; ) await fetchBatch(stop);
    };
    // Browsers allow six connections, and the user's own requests must not queue.
    await Promise.all([worker(), worker(), worker(), worker()]);
  }

  /** Drops every request under way. */
  abort() {
    this.#stopper.abort();
    this.#stopper = new AbortController();
    this.#pending.clear();
    for (const borrower of this.#borrowers.values()) borrower.abort();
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
      for (const frame of frames) this.#keep("alpha" in which ? which.alpha : String(frame.alpha), frame);
    });
  }

  /**
   * @param {string} rate
   * @param {Frame} frame
   */
  #keep(rate, frame) {
    if (!this.#runs.get(rate)?.steps.set(frame.step.at, frame.step)) this.#runs.set(rate, runOf(frame));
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
