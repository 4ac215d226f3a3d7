// Asking the server how the work stands. One request is out at a time, and the latest state wins.

import { changed, encode, getJSON, Refusal, Unavailable } from "../common/net.js";
import { keep, recall } from "./work.js";

/** @import { Lab } from "../lab/lab.js" */
/** @import { Attempt, Report } from "./replies.js" */

/**
 * What the server put in the page.
 * @typedef {object} Screen
 * @property {string} id "lesson/screen"
 * @property {string} path that takes its attempts
 * @property {string} name in the browser's progress and kept work
 * @property {boolean} isRecorded whether the server keeps the student's work
 * @property {Attempt} earlier
 * @property {string} opening
 * @property {string} unveiled the settings that show a question's run, or empty for a goal
 */

/** An attempt counts once the student has left it alone for this long, in milliseconds. */
const rest = { met: 400, unmet: 1500 };

export class Judge {
  #lab;
  #screen;
  #problem;
  /** @type {Attempt} The work so far, from before a reload too. Change it with submit. */
  attempt;
  /** @type {((report: Report) => void)[]} */
  #listeners = [];
  /** @type {(() => void)[]} */
  #failureListeners = [];
  #settings = "";
  #asked = "";
  #isAsking = false;
  #counted = "";
  #countTimer = 0;
  #isLeaving = false;
  /** @type {(settings: string, attempt: Attempt) => Promise<Report>} */
  send = (settings, attempt) => getJSON(`${this.#screen.path}?${settings}`, { method: "POST", body: JSON.stringify(attempt) });

  /**
   * @param {Lab} lab
   * @param {Screen} screen
   */
  constructor(lab, screen) {
    this.#lab = lab;
    this.#screen = screen;
    this.#problem = `${screen.name}#${lab.query.get("seed") ?? ""}`;
    this.attempt = screen.unveiled ? {} : { ...screen.earlier, ...recall(this.#problem), counts: undefined };
    lab.on("draw", ({ query }) => this.#follow(query));
    document.addEventListener("visibilitychange", () => document.hidden && this.isUnstored && this.#storeNow());
    // Not at once, so that the screen's tools have been connected first.
    queueMicrotask(() => lab.picture && this.#follow(lab.picture.query));
  }

  /** Whether the server has the attempt last reported on. */
  get isCounted() {
    return this.#counted === this.#asked;
  }

  get #state() {
    return this.#settings + JSON.stringify(this.attempt);
  }

  /** Whether leaving the page would lose work that the server is to keep. */
  get isUnstored() {
    return this.#screen.isRecorded && !this.#screen.unveiled && this.#counted !== "" && this.#counted !== this.#state;
  }

  /** @returns {Promise<void>} once the work as it stands has been counted, or the server has failed to take it */
  store() {
    this.#isLeaving = true;
    return new Promise((resolve) => {
      this.onReport(() => this.isUnstored || resolve());
      this.onFailure(resolve);
      void this.#ask(true);
    });
  }

  /** A tab that goes out of sight may be closed, and cannot wait for its turn. If it lives on, the server counts the same work once. */
  #storeNow() {
    // Of any plainer type, a beacon names no origin and is refused. One of over 64 KiB is not sent.
    const body = new Blob([JSON.stringify({ ...this.attempt, counts: true })], { type: "application/json" });
    if (!navigator.sendBeacon(`${this.#screen.path}?${this.#settings}`, body)) void this.#ask(true);
  }

  /** @param {(report: Report) => void} listener */
  onReport(listener) {
    this.#listeners.push(listener);
  }

  /** @param {() => void} listener called when the last report is out of date and no other has come */
  onFailure(listener) {
    this.#failureListeners.push(listener);
  }

  /** @param {Attempt} work */
  submit(work) {
    Object.assign(this.attempt, work);
    keep(this.#problem, this.attempt);
    void this.#ask();
  }

  /** @param {URLSearchParams} query */
  #follow(query) {
    if (document.querySelector("#lesson[data-veiled]")) return; // the readings would give the answer away
    const settings = encode(changed(query, { at: "", beat: "", present: "", lang: document.documentElement.lang }));
    if (settings === this.#settings) return;
    this.#settings = settings;
    this.submit({ final: false }); // a changed choice has to be declared again
  }

  /** @param {boolean} [counts] */
  async #ask(counts) {
    const state = this.#state;
    if (this.#isAsking || !this.#settings || (state === this.#asked && !counts)) return;
    clearTimeout(this.#countTimer);
    this.#isAsking = true;
    try {
      const report = await this.send(this.#settings, { ...this.attempt, counts });
      this.#lab.emit("outage", undefined);
      this.#asked = state;
      // The screen as it opens is no attempt, unless it is met: a reload may have come before it was stored.
      this.#counted ||= report.met ? "nothing" : state;
      if (counts) this.#counted = state;
      if (this.#screen.isRecorded && !this.#screen.unveiled && state !== this.#counted) {
        this.#countTimer = setTimeout(() => this.#ask(true), this.#isLeaving ? 0 : rest[report.met ? "met" : "unmet"]);
      }
      for (const listener of this.#listeners) listener(report);
    } catch (error) {
      for (const listener of this.#failureListeners) listener();
      if (error instanceof Unavailable) {
        this.#asked = "";
        this.#lab.emit("outage", error);
        await new Promise((resolve) => setTimeout(resolve, 1000 * error.seconds));
      } else {
        this.#asked = state;
        if (!(error instanceof Refusal)) throw error;
        this.#lab.emit("refusal", error);
      }
    } finally {
      this.#isAsking = false;
    }
    await this.#ask();
  }
}
