// The lab's state: the settings wanted, and the work of bringing the picture up to them. The latest input always wins.

import { changed, encode, getJSON, Refusal, Unavailable } from "../common/net.js";
import { Address } from "./address.js";
import { sparingPins } from "./pins.js";
import { hiddenBy, untilStep } from "./spoilers.js";
import { sceneKey, stepIn, stepOf, Store } from "./store.js";

/** @import { Changes } from "../common/net.js" */
/** @import { Frame, Scene, Step } from "../chart/replies.js" */
/** @import { Shown } from "../chart/trail.js" */

/**
 * What is on the screen.
 * @typedef {object} Picture
 * @property {URLSearchParams} query
 * @property {Store} store
 * @property {Scene} scene
 * @property {Frame} frame of the run on the slider
 * @property {Step} step
 * @property {Shown[]} pins
 * @property {Shown[]} runs the pinned ones, then the one on the slider, which stands in for a pin of the same run
 * @property {number} at
 * @property {number} last the last step of the longest run
 * @property {number} beat 0 where a step is taken whole
 */

/**
 * @typedef {object} Events
 * @property {Record<string, string>} regions fresh HTML, by data-region name
 * @property {Picture} scene comes before the first draw of a new scene
 * @property {Picture} draw
 * @property {undefined} input the user has changed something
 * @property {undefined} visit the settings are about to be replaced, by Back or by a class
 * @property {undefined} release no gesture is under way any more
 * @property {{field: string, message: string}} refusal
 * @property {Unavailable | undefined} outage
 * @property {boolean} waiting
 */

/** A request older than this, in milliseconds, gives way to newer input. A younger one is left to finish. */
const patience = 250;

export class Lab {
  /** @type {Picture | undefined} */
  picture;
  /** @type {Store | undefined} */
  #store;
  /** @type {{began: number, stopper: AbortController, isScene: boolean} | undefined} */
  #request;
  /** @type {Map<string, ((detail: any) => void)[]>} */
  #listeners = new Map();
  /** @type {((picture: Picture) => void)[]} */
  #queued = [];
  /** @type {URLSearchParams | undefined} The settings that a glance has left, and will come back to. */
  #settled;
  #address;
  #gesture = 0;
  #dragging = false;
  #retry = 0;

  /** @param {string} query */
  constructor(query) {
    this.query = new URLSearchParams(query);
    this.#address = new Address(this.query, (visited) => this.visit(visited));
  }

  /**
   * @template {keyof Events} K
   * @param {K} event
   * @param {(detail: Events[K]) => void} listener
   */
  on(event, listener) {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
  }

  /**
   * @template {keyof Events} K
   * @param {K} event
   * @param {Events[K]} detail
   */
  emit(event, detail) {
    for (const listener of this.#listeners.get(event) ?? []) listener(detail);
  }

  /** @param {Scene | null} scene that came with the page */
  begin(scene) {
    if (scene) this.#store = new Store(scene, this.query);
    this.#catchUp();
  }

  /** Whether the picture shows the settings wanted. */
  get isCurrent() {
    return this.picture?.query === this.query;
  }

  get isDragging() {
    return this.#dragging;
  }

  /**
   * Acts on the settings wanted once they are on show, unless they are refused. A click may come straight after typing.
   * @param {(picture: Picture) => void} action
   */
  whenCurrent(action) {
    this.#queued.push(action);
    this.#runQueued();
  }

  #runQueued() {
    while (this.picture && this.isCurrent && !this.picture.store.isBorrowed && this.#queued.length) this.#queued.shift()?.(this.picture);
  }

  /**
   * Replaces every setting.
   * @param {URLSearchParams} query
   */
  open(query) {
    this.#settled = undefined;
    this.#endDrag();
    this.#gesture++;
    this.#want(query);
  }

  /**
   * Goes to settings that were made elsewhere, and so are no change to undo.
   * @param {URLSearchParams} query
   */
  visit(query) {
    this.emit("visit", undefined);
    this.open(query);
  }

  /**
   * Replaces the experiment, and keeps how the page is shown.
   * @param {string} query
   */
  startAfresh(query) {
    const kept = ["lang", "present", "show", "loss_axis", "simple"].map((name) => [name, this.query.get(name) ?? ""]);
    this.open(changed(query, Object.fromEntries(kept)));
  }

  /**
   * Changes some settings, as one entry in the history.
   * @param {Changes} changes
   */
  change(changes) {
    this.open(this.#changed(changes));
  }

  /**
   * Changes some settings as part of a gesture, which lasts until release.
   * @param {Changes} changes
   */
  drag(changes) {
    if (!this.#dragging) this.#gesture++;
    this.#dragging = true;
    const query = this.#changed(changes);
    this.#settled = undefined;
    this.#want(query);
  }

  /**
   * Shows other settings for a moment, outside the address and its history. The next change starts from those before.
   * @param {Changes} changes
   */
  glance(changes) {
    this.#want(changed((this.#settled ??= this.query), changes));
  }

  get isGlancing() {
    return !!this.#settled;
  }

  /** @param {Changes} changes */
  #changed(changes) {
    const query = this.#settled ?? this.query;
    return changed(query, this.picture ? sparingPins(query, changes, this.picture.scene) : changes);
  }

  release() {
    this.#endDrag();
    if (this.isCurrent && !this.#settled) this.#address.write(this.query, this.#gesture, true);
    if (this.picture?.store.isBorrowed) this.#catchUp();
  }

  /** Draws the picture on show again, for code that has been loaded since. */
  redraw() {
    if (this.picture) this.emit("draw", this.picture);
  }

  /**
   * Fetches ahead for a drag of β.
   * @param {number} stop
   * @param {() => boolean} stillWanted
   */
  async fetchBetasAround(stop, stillWanted) {
    if (this.#store?.lend(this.query)) await this.#store.fetchBetasAround(stop, this.query, stillWanted);
  }

  #endDrag() {
    this.#dragging = false;
    this.emit("release", undefined);
  }

  /** Gives up on what is being computed, and goes back to the picture on show. */
  cancel() {
    this.#abort();
    this.#queued = [];
    if (this.picture) this.#want(this.picture.query);
  }

  /** @param {URLSearchParams} query */
  #want(query) {
    this.query = query;
    this.emit("input", undefined);
    this.#catchUp();
  }

  #catchUp() {
    clearTimeout(this.#retry);
    const isDrawn = this.#draw(this.query), request = this.#request;
    if (request && (performance.now() - request.began > patience || (isDrawn && request.isScene))) this.#abort();
    if (isDrawn) this.emit("waiting", false);
    else if (!this.#request) void this.#fetch(this.query);
    else this.#retry = setTimeout(() => this.#catchUp(), patience);
    this.#runQueued();
  }

  #abort() {
    clearTimeout(this.#retry);
    this.#request?.stopper.abort();
    this.#request = undefined;
    this.#store?.abort();
    this.emit("waiting", false);
  }

  /** @param {URLSearchParams} query */
  async #fetch(query) {
    const store = this.#storeFor(query);
    const request = (this.#request = { began: performance.now(), stopper: new AbortController(), isScene: !store });
    this.emit("waiting", true);
    try {
      await (store ? store.fetch(query) : this.#fetchScene(query, request.stopper.signal));
      if (this.#request !== request) return;
      this.#request = undefined;
      this.emit("outage", undefined);
      // The user has moved on, but this is nearer to what they want than the picture on show.
      if (query !== this.query && !this.isCurrent && !this.#canDraw(this.query)) this.#draw(query);
      if (!this.isCurrent || this.picture?.store.isBorrowed) this.#catchUp();
    } catch (error) {
      if (this.#request === request) this.#fail(error, query);
    }
  }

  /**
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  async #fetchScene(query, signal) {
    const url = `lab/scene?${encode(changed(query, { lang: document.documentElement.lang }))}`;
    const { scene, regions } = await getJSON(url, { signal });
    this.#store?.abort();
    this.#store = new Store(scene, query);
    this.emit("regions", regions);
  }

  /**
   * @param {unknown} error
   * @param {URLSearchParams} query
   */
  #fail(error, query) {
    this.#request = undefined;
    if (error instanceof Unavailable) {
      this.emit("outage", error);
      this.#retry = setTimeout(() => this.#catchUp(), 1000 * error.seconds);
    } else if (!(error instanceof Refusal)) {
      throw error;
    } else if (query !== this.query) {
      this.#catchUp();
    } else {
      this.query = this.picture?.query ?? query;
      this.#queued = [];
      this.release(); // the picture may be one that was drawn in passing, and not yet in the address
      this.emit("outage", undefined);
      this.emit("waiting", false);
      this.emit("refusal", error);
    }
  }

  /** @param {URLSearchParams} query */
  #storeFor(query) {
    if (this.#store?.key === sceneKey(query)) return this.#store;
    return this.#dragging ? this.#store?.lend(query) : undefined;
  }

  /** @param {URLSearchParams} query */
  #canDraw(query) {
    return !!this.#storeFor(query)?.has(query);
  }

  /** @param {URLSearchParams} query */
  #draw(query) {
    const store = this.#storeFor(query), live = store?.run(query);
    if (!store || !live || !store.has(query)) return false;
    const last = Math.max(...[live, ...store.pins].map((run) => run.frame.last)), at = Math.min(stepOf(query), last);
    const { scene } = store, hidesFuture = hiddenBy(query).includes("future");
    /** @type {(run: import("./store.js").Run, pin: number) => Shown} */
    const shown = (run, pin) => {
      const exact = /** @type {Step} */ (stepIn(run, at)), step = query.has("at") ? exact : { ...exact, ...exact.first };
      return { frame: hidesFuture ? untilStep(run.frame, step) : run.frame, step, pin, label: store.pins.length ? run.frame.tag : "" };
    };
    const pins = store.pins.map((run, i) => shown(run, scene.pins[i].colour)), lead = shown(live, -1);
    // A run that has just been pinned is drawn once, in its pin's colour.
    const twin = pins.find(({ frame }, i) => !store.isBorrowed && frame.alpha === live.frame.alpha && scene.pins[i].identity === scene.identity);
    if (twin) Object.assign(lead, { pin: twin.pin, label: twin.label });
    const isNewScene = this.picture?.scene !== scene, runs = [...pins.filter((pin) => pin !== twin), lead];
    this.picture = { query, store, scene, frame: lead.frame, step: lead.step, pins, runs, at, last, beat: Number(query.get("beat")) };
    if (isNewScene) this.emit("scene", this.picture);
    this.emit("draw", this.picture);
    if (query === this.query && !this.#settled) this.#address.write(query, this.#gesture, !this.#dragging);
    return true;
  }
}
