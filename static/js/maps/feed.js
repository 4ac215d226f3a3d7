// Keeping a picture of many runs up with the settings: coarse at once, then fine. The latest settings always win.

import { text } from "../common/dom.js";
import { getJSON, Refusal, retrying } from "../common/net.js";

/** In milliseconds: how long an outdated picture or request is put up with, and a wait too short to need a glimpse. */
const patience = 400, brief = 120;

/** @template {object} Reply */
export class Feed {
  /** @type {Reply | undefined} */
  reply;
  /** Why there is no reply. */
  excuse = "";
  #wanted = "";
  #family = "";
  /** The address of which the reply is the last word. */
  #done = "";
  /** @type {AbortController | undefined} */
  #request;
  #timer = 0;
  #needsGlimpse = true;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#wanted !== this.#done;
  }

  /**
   * @param {string} url
   * @param {string} [family] the same for addresses whose pictures may stand in for each other for a moment, as along a slider
   */
  want(url, family = url) {
    if (url === this.#wanted) return;
    const isKin = family === this.#family;
    [this.#wanted, this.#family] = [url, family];
    if (!isKin) return this.#startOver();
    this.#timer ||= setTimeout(() => this.#startOver(), patience);
    if (!this.#request) void this.#fetch();
    this.#onChange();
  }

  /** @param {string} excuse */
  rest(excuse) {
    if (!this.#wanted && excuse === this.excuse) return;
    this.#request?.abort();
    [this.#wanted, this.#family, this.#done, this.#request] = ["", "", "", undefined];
    this.#show(undefined, excuse);
  }

  #startOver() {
    const isAsked = this.#request && this.#asked === this.#wanted;
    this.#done = "";
    this.#show(undefined, text("map_script.working"));
    if (isAsked) return;
    this.#request?.abort();
    this.#needsGlimpse = true;
    void this.#fetch();
  }

  #asked = "";

  /** @param {boolean} [isGlimpse] */
  async #fetch(isGlimpse = this.#needsGlimpse) {
    const url = (this.#asked = this.#wanted), mine = (this.#request = new AbortController()), { signal } = mine, began = performance.now();
    let reply, excuse = "";
    try {
      reply = await retrying(() => getJSON(isGlimpse ? `${url}&glimpse=1` : url, { signal }), signal, (outage) => this.#show(undefined, outage.message || text("script.offline")));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      excuse = error.message;
    }
    if (this.#request !== mine) return;
    this.#request = undefined;
    if (!isGlimpse) this.#needsGlimpse = performance.now() - began > brief;
    this.#done = reply?.final === false ? "" : url;
    this.#show(reply, excuse);
    if (url !== this.#wanted) this.#timer = setTimeout(() => this.#startOver(), patience);
    if (this.isBusy) void this.#fetch(url !== this.#wanted && this.#needsGlimpse);
  }

  /**
   * @param {Reply | undefined} reply
   * @param {string} excuse
   */
  #show(reply, excuse) {
    clearTimeout(this.#timer);
    [this.reply, this.excuse, this.#timer] = [reply, excuse, 0];
    this.#onChange();
  }
}
