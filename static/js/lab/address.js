// Keeping the experiment in the address, with one history entry for each gesture.

import { encode } from "../common/net.js";

/** Browsers refuse history changes that come much faster than this, in milliseconds. */
const pace = 350;

export class Address {
  #gesture = 0;
  #written;
  #wanted;
  #timer = 0;

  /**
   * @param {URLSearchParams} query
   * @param {(query: URLSearchParams) => void} onTravel called on Back and Forward
   */
  constructor(query, onTravel) {
    this.#written = this.#wanted = encode(query);
    history.replaceState({ query: this.#written }, "");
    addEventListener("popstate", ({ state }) => {
      if (!state) return;
      this.#written = this.#wanted = state.query;
      this.#gesture = 0;
      onTravel(new URLSearchParams(state.query));
    });
  }

  /**
   * @param {URLSearchParams} query
   * @param {number} gesture
   * @param {boolean} isOver whether the gesture has ended
   */
  write(query, gesture, isOver) {
    const encoded = encode(query);
    if (gesture !== this.#gesture && encoded !== this.#wanted) {
      this.#flush();
      this.#gesture = gesture;
      this.#written = encoded;
      history.pushState({ query: encoded }, "", addressOf(encoded));
    }
    this.#wanted = encoded;
    if (isOver) this.#flush();
    else this.#timer ||= setTimeout(() => this.#flush(), pace);
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#written === this.#wanted) return;
    this.#written = this.#wanted;
    history.replaceState({ query: this.#written }, "", addressOf(this.#written));
  }
}

/** @param {string} query */
function addressOf(query) {
  return location.pathname + (query && `?${query}`);
}
