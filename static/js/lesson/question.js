// A prediction: the run stays veiled until the server gives the feedback, and then plays. A wrong one can be tried again.

import { find, findAll, hit, setText, text } from "../common/dom.js";
import { changed, encode, Refusal, retrying } from "../common/net.js";
import { hiddenBy } from "../lab/spoilers.js";
import { bringIntoView } from "./stage.js";
import { keep, recall } from "./work.js";

/** @import { Lab } from "../lab/lab.js" */
/** @import { Stepper } from "../lab/stepper.js" */
/** @import { Judge, Screen } from "./judge.js" */
/** @import { Report } from "./replies.js" */

/** @typedef {NonNullable<Report["feedback"]>} Feedback */

/** A run that cannot be played in this many seconds is shown finished. */
const longestPlay = 5;

export class Question {
  /** @type {string | undefined} */
  choice;
  #lab;
  #stepper;
  #judge;
  #screen;
  #finish;
  #veiled;
  #root = find("#lesson");
  /** @type {HTMLButtonElement[]} */
  #buttons = findAll("[data-choice]");
  /** @type {AbortController | undefined} of the choice that is on its way */
  #sending;
  #isLocked = false;
  /** @type {URLSearchParams | undefined} the settings to play once they have come */
  #toPlay;
  /** The step at which the run that is playing pauses. */
  #pausesAt = Infinity;

  /**
   * @param {Lab} lab
   * @param {Stepper} stepper
   * @param {Judge} judge
   * @param {Screen} screen
   * @param {(why: string, standing?: "done" | "seen") => void} finish
   */
  constructor(lab, stepper, judge, screen, finish) {
    this.#lab = lab;
    this.#stepper = stepper;
    this.#judge = judge;
    this.#screen = screen;
    this.#finish = finish;
    this.#veiled = lab.query;

    find("#question").addEventListener("click", (event) => {
      const choice = hit(event, "[data-choice]")?.dataset.choice;
      if (choice && !this.#sending) void this.#send(choice, true);
    });
    find("#try-again").addEventListener("click", () => {
      this.reopen();
      this.#buttons[0].focus();
    });
    // By their place on the keyboard, so that they work on any layout.
    document.addEventListener("keydown", ({ code, altKey, ctrlKey, metaKey, repeat, target }) => {
      const button = this.#buttons.find((each) => code === `Key${find(".letter", each).textContent}`);
      const isElsewhere = target instanceof Element && target.closest("dialog, input, textarea, select");
      if (lab.query.has("present") && button?.offsetParent && !(altKey || ctrlKey || metaKey || repeat || isElsewhere)) button.click();
    });
    lab.on("draw", ({ query }) => query === this.#toPlay && setTimeout(() => this.#play(query)));
    lab.on("draw", ({ at }) => at >= this.#pausesAt && setTimeout(() => this.#endPlay()));
    for (const event of ["pointerdown", "keydown"]) find(".stage").addEventListener(event, () => (this.#pausesAt = Infinity));

    // Back, a reload or another language comes with the address of the unveiled run. The screen's plain link asks afresh.
    const arrival = new URLSearchParams(location.search);
    const wasUnveiled = changed(arrival, { lang: "", present: "" }).toString() !== "" && !hiddenBy(arrival).includes("future");
    const earlier = screen.earlier.choice ?? (wasUnveiled && !screen.isRecorded && recall(screen.name));
    if (this.#buttons.some((button) => button.dataset.choice === earlier)) {
      queueMicrotask(() => this.#send(earlier, false, wasUnveiled ? arrival : undefined));
    }
  }

  /** @param {boolean} isLocked whether choices are refused */
  lock(isLocked) {
    this.#isLocked = isLocked;
    this.#show(this.choice);
  }

  /** Forgets the choice, and veils the run again. */
  reopen() {
    this.#sending?.abort();
    this.#sending = this.#toPlay = undefined;
    this.#pausesAt = Infinity;
    this.#isLocked = false;
    keep(this.#screen.name, null);
    if (!this.#isVeiled) {
      this.#root.dataset.veiled = "";
      delete this.#root.dataset.done;
      for (const button of this.#buttons) delete button.dataset.mark;
      find("#outcome").hidden = true;
      find("#script").classList.remove("crowded");
      find("#next").classList.remove("primary");
      this.#stepper.pause();
      this.#lab.open(this.#asPresented(this.#veiled));
      bringIntoView(find("#question"));
    }
    this.#show(undefined);
  }

  /**
   * Shows the feedback and plays the run.
   * @param {Feedback} feedback
   * @param {URLSearchParams} [settings] to show in place of playing
   */
  reveal({ right, replies, why }, settings) {
    if (!this.#isVeiled) return;
    const { choice } = this, isWrong = !!choice && choice !== right;
    delete this.#root.dataset.veiled;
    for (const { dataset } of this.#buttons) {
      if (dataset.choice === right || dataset.choice === choice) dataset.mark = dataset.choice === right ? "right" : "wrong";
    }
    this.#show(choice);
    find("#praise").hidden = choice !== right;
    find("#reply").hidden = !isWrong;
    find("#try-again").hidden = true;
    setText(find("#reply span"), replies?.[choice ?? ""] ?? "");
    this.#finish(why, choice ? (isWrong ? "seen" : "done") : undefined);
    if (settings) return this.#lab.open(settings);
    this.#toPlay = changed(this.#asPresented(this.#screen.unveiled), { at: 0 });
    this.#lab.open(this.#toPlay);
    find("#outcome").focus({ preventScroll: true });
  }

  get #isVeiled() {
    return "veiled" in this.#root.dataset;
  }

  /**
   * @param {string} choice
   * @param {boolean} counts
   * @param {URLSearchParams} [settings] as for reveal
   */
  async #send(choice, counts, settings) {
    const lab = this.#lab, before = this.choice, { signal } = (this.#sending = new AbortController());
    const asked = encode(changed(this.#screen.unveiled, { lang: document.documentElement.lang }));
    this.#show(choice);
    try {
      const { feedback } = await retrying(() => this.#judge.send(asked, { choice, counts }), signal, (outage) => lab.emit("outage", outage));
      if (signal.aborted) return;
      this.#sending = undefined;
      lab.emit("outage", undefined);
      keep(this.#screen.name, choice);
      if (!feedback) return this.#show(choice);
      this.reveal(feedback, settings);
      find("#try-again").hidden = choice === feedback.right || this.#isLocked;
    } catch (error) {
      if (signal.aborted) return;
      this.#sending = undefined;
      this.#show(before);
      if (!(error instanceof Refusal)) throw error;
      setText(find("#held"), error.message);
    }
  }

  /** @param {string | undefined} choice */
  #show(choice) {
    this.choice = choice;
    for (const button of this.#buttons) {
      button.disabled = this.#isLocked || !this.#isVeiled;
      button.setAttribute("aria-pressed", String(button.dataset.choice === choice));
    }
    const standing = this.#isLocked ? text("script.locked") : choice && !this.#sending ? text("script.held") : "";
    setText(find("#held"), this.#isVeiled ? standing : "");
  }

  /** @param {URLSearchParams | string} settings */
  #asPresented(settings) {
    return changed(settings, { present: this.#lab.query.get("present") ?? "" });
  }

  /**
   * Plays as far as the step that the screen names, if any. The run's length, and so its pace, is known only once it has come.
   * @param {URLSearchParams} query
   */
  #play(query) {
    if (query !== this.#toPlay || query !== this.#lab.query) return;
    this.#toPlay = undefined;
    this.#pausesAt = Number(new URLSearchParams(this.#screen.unveiled).get("at")) || Infinity;
    /** @type {HTMLSelectElement} */
    const speed = find("#speed"), last = Math.min(this.#pausesAt, this.#lab.picture?.last ?? 0);
    const pace = [...speed.options].find((option) => last / Number(option.value) <= longestPlay);
    speed.selectedIndex = pace?.index ?? speed.length - 1;
    if (pace && last > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.#stepper.togglePlay();
    else this.#showUnveiled();
  }

  #endPlay() {
    if (this.#pausesAt === Infinity) return;
    this.#stepper.pause();
    this.#showUnveiled();
  }

  #showUnveiled() {
    this.#pausesAt = Infinity;
    this.#lab.open(this.#asPresented(this.#screen.unveiled));
  }
}
