// A quick question's card, on the projector and on a phone.

import { show } from "../chart/format.js";
import { find, findAll, hit, make, setText, text } from "../common/dom.js";
import { lab, panels, stepper } from "../lab/main.js";
import { nearestStop } from "../lab/slider.js";
import { showVotes } from "./histogram.js";
import { crowdOnCurve, crowdOnMap, SweepOfClass } from "./overlay.js";
import { isRevealed, quickOf } from "./stage.js";
import { explain } from "./words.js";

/** @import { Picture } from "../lab/lab.js" */
/** @import { Line } from "./line.js" */
/** @import { Overlay, Question, State } from "./replies.js" */

export class Ballot {
  #line;
  #votes;
  #card = find("#ballot");
  #choices = find("#ballot-choices");
  /** @type {HTMLInputElement} */
  #slider = find("#ballot-slider");
  /** @type {HTMLInputElement[]} */
  #boxes = findAll("#ballot-first, #ballot-second");
  #sweep = new SweepOfClass(find("#ballot-sweep"));
  /** @type {Question | undefined} */
  #question;
  /** @type {Overlay | undefined} */
  #overlay;
  /** The reader's answer as the server has it, and the one that is on its way. */
  #stored = "";
  #sending = "";
  #problem = "";
  /** The question for which the boxes were last set up. */
  #preparedFor = "";

  /**
   * @param {Line} line
   * @param {boolean} votes whether this page's reader does
   */
  constructor(line, votes) {
    this.#line = line;
    this.#votes = votes;
    this.#choices.addEventListener("click", (event) => this.#answer(hit(event, "[data-choice]")?.dataset.choice));
    this.#slider.addEventListener("input", () => (this.#boxes[0].value = String(lab.picture?.scene.slider.rates[this.#slider.valueAsNumber])));
    this.#slider.addEventListener("change", () => this.#answer(this.#boxes[0].value));
    find("#ballot-pick").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#answer(this.#boxes.filter((box) => !box.disabled).map((box) => box.value.replace(",", ".")).join(","));
    });
    const { plot } = panels.surface;
    plot.element.addEventListener("click", (event) => {
      if (this.#question?.kind !== "tap" && this.#question?.kind !== "start") return;
      this.#answer(plot.valuesAt(plot.pointer(event)).slice(0, lab.picture?.scene.view === "slice" ? 1 : 2).join(","));
    });
    lab.on("draw", (picture) => this.#describe(picture));
  }

  get #isOpen() {
    return this.#votes && this.#question?.phase === "open";
  }

  /** @param {State} state */
  show(state) {
    const before = this.#question, question = (this.#question = quickOf(state));
    const isNew = question?.screen !== before?.screen, isNewRound = isNew || question?.round !== before?.round;
    if (isNewRound) this.#stored = this.#sending = "";
    if (state.own) this.#stored = state.own;
    if (isNew) this.#listChoices();
    if (isNewRound || question?.phase !== before?.phase) {
      this.#problem = "";
      if (isNewRound || question?.phase === "open") this.#overlay = undefined;
      void this.#fetchOverlay();
    }
    showVotes(this.#choices, state.votes);
    if (lab.picture) this.#describe(lab.picture);
    this.#render();
  }

  /** Plays the revealed run. */
  play() {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) lab.whenCurrent(() => stepper.playOnce());
  }

  #listChoices() {
    delete this.#choices.dataset.votes;
    // A network has no known minimum, and no dot on a map.
    const fates = this.#question?.ofNetwork ? "network_fate" : "fate";
    this.#choices.replaceChildren(...(this.#question?.choices ?? []).map((choice, i) => {
      const button = make("button", { type: "button" }, make("b", { className: "letter" }, "ABCDEF"[i]), make("span", {}, text(`live.${fates}.${choice}`)));
      button.dataset.choice = choice;
      return button;
    }));
  }

  /**
   * Says what is asked of this run, once the lab shows it.
   * @param {Picture} picture
   */
  #describe({ scene, frame, query }) {
    const question = this.#question;
    if (!question) return;
    const how = question.kind === "tap" && scene.view === "slice" ? "tap_slice" : question.kind + (question.ofNetwork ? "_network" : "");
    setText(find("#ballot-how"), text(`live.how.${how}`, { alpha: show(frame.alpha), steps: question.steps ?? 0 }));
    setText(find("#ballot-method"), scene.method ?? "");
    const prepared = `${question.screen} ${question.round} ${scene.identity} ${scene.view}`;
    if (prepared === this.#preparedFor) return;
    this.#preparedFor = prepared;
    const names = question.kind === "alpha" ? ["α"] : scene.maps[0].axes.slice(0, scene.view === "slice" ? 1 : 2).map((axis) => scene.symbols[axis]);
    this.#boxes.forEach((box, k) => {
      const label = /** @type {HTMLElement} */ (box.parentElement);
      label.hidden = box.disabled = k >= names.length;
      setText(find("span", label), `${names[k]} =`);
      box.inputMode = question.kind === "alpha" ? "decimal" : "text"; // a decimal keyboard has no minus
    });
    this.#slider.max = String(scene.slider.rates.length - 1);
    this.#fill(this.#stored || (question.kind === "alpha" ? query.get("alpha") ?? String(frame.alpha) : ""));
  }

  /** @param {string} answer */
  #fill(answer) {
    this.#boxes.forEach((box, k) => (box.value = answer.split(",")[k] ?? ""));
    if (lab.picture && Number(answer) > 0) this.#slider.valueAsNumber = nearestStop(lab.picture.scene, Number(answer));
  }

  /** @param {string | undefined} answer */
  async #answer(answer) {
    const question = this.#question;
    if (!answer || !question || !this.#isOpen) return;
    [this.#sending, this.#problem] = [answer, ""];
    this.#fill(answer);
    this.#render();
    const given = question.kind === "fate" ? { choice: answer } : { settings: { [question.kind === "alpha" ? "alpha" : "point"]: answer } };
    const { stored, problem } = await this.#line.send("POST", "/answers", { screen: question.screen, ...given })
      .then((reply) => ({ stored: reply.answer, problem: "" }), (error) => ({ stored: "", problem: explain(error) }));
    if (question.screen !== this.#question?.screen || question.round !== this.#question.round) return;
    [this.#stored, this.#problem] = [stored || this.#stored, problem];
    if (this.#sending === answer) this.#sending = "";
    this.#render();
  }

  async #fetchOverlay() {
    const question = this.#question;
    if (!question || question.kind === "fate" || ["open", "closed"].includes(question.phase)) return;
    const outcome = await this.#line.get("/overlay").catch(explain);
    if (question.screen !== this.#question?.screen || question.phase !== this.#question.phase) return;
    if (typeof outcome === "string") this.#problem = outcome;
    else this.#overlay = outcome;
    this.#render();
  }

  #render() {
    const question = this.#question, own = this.#sending || this.#stored, { dataset } = document.documentElement;
    const isOnCurve = question?.ofNetwork, plots = [panels.surface.plot, panels.curve.plot];
    this.#card.hidden = !question;
    panels.surface.plot.overlay = question && !isOnCurve ? crowdOnMap(question, this.#overlay, own) : undefined;
    panels.curve.plot.overlay = question && isOnCurve ? crowdOnCurve(question, this.#overlay, own) : undefined;
    if (!question) {
      delete dataset.asks;
      this.#sweep.show(undefined, undefined, "");
      return plots.forEach((plot) => plot.repaint());
    }
    Object.assign(dataset, { asks: question.kind, phase: question.phase });
    setText(find("#ballot-ask"), text(`live.ask.${question.kind}`));
    for (const button of /** @type {HTMLButtonElement[]} */ (findAll("button", this.#choices))) {
      const { choice } = button.dataset;
      button.disabled = !this.#isOpen;
      button.ariaPressed = String(choice === own);
      button.dataset.mark = choice === question.truth?.choice ? "right" : question.truth && choice === own ? "wrong" : "";
    }
    find("#ballot-pick").hidden = !this.#isOpen || question.kind === "fate";
    this.#slider.hidden = question.kind !== "alpha";
    setText(find("#ballot-note"), this.#problem || this.#note(question));
    this.#listFates(question);
    this.#sweep.show(question, this.#overlay, own);
    for (const plot of plots) plot.repaint();
  }

  /** @param {Question} question */
  #note(question) {
    const own = this.#stored, zone = this.#overlay?.marks.find(({ answer }) => answer === own)?.zone;
    if (!this.#votes) return question.round === 2 && question.phase === "open" ? text("live.discuss") : "";
    if (this.#sending) return text("live.sending");
    if (question.phase === "open") return own ? text("live.stored") : "";
    if (!own) return text("live.no_answer");
    if (!isRevealed(question)) return text("live.closed");
    if (question.kind === "fate") return text(own === question.truth?.choice ? "live.you_right" : "live.you_wrong");
    return zone ? text("live.your_run", { fate: this.#overlay?.labels[zone] ?? "" }) : "";
  }

  /** @param {Question} question */
  #listFates(question) {
    const { marks = [], labels = {}, right = 0 } = (isRevealed(question) && this.#overlay) || {};
    const countOf = (/** @type {string | undefined} */ zone) => marks.reduce((sum, mark) => sum + (mark.zone === zone ? mark.count : 0), 0);
    setText(find("#ballot-count"), question.kind === "tap" && marks.length ? text("live.near_count", { count: right, of: countOf(undefined) }) : "");
    find("#ballot-fates").replaceChildren(...Object.keys(labels).sort((a, b) => countOf(b) - countOf(a)).map((zone) => {
      const item = make("li", {}, labels[zone], make("b", {}, String(countOf(zone))));
      item.dataset.fate = zone;
      return item;
    }));
  }
}
