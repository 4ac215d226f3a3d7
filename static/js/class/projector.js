// The teacher's page in a live class: it tells the class what is on show, and runs its questions from a clicker.

import { find, hit, setText, text } from "../common/dom.js";
import { isLocalOnly, publicRoot } from "../common/handout.js";
import { changed, encode, getJSON, retrying } from "../common/net.js";
import { writeSession } from "../common/session.js";
import { lab, stepper } from "../lab/main.js";
import { Ballot } from "./ballot.js";
import { hold, release } from "./hold.js";
import { path, teachingKey } from "./hook.js";
import { conductLesson, player } from "./lesson.js";
import { Line } from "./line.js";
import { goTo, isRevealed, queryOf, quickOf, shared } from "./stage.js";
import { Steering } from "./steering.js";
import { spaced, tellProblem } from "./words.js";

/** @import { State } from "./replies.js" */

/** The least time between two links, in milliseconds, while a slider moves or a run plays. */
const pace = 120;

/** @type {Record<string, "forward" | "back" | undefined>} */
const clickerKeys = { PageDown: "forward", PageUp: "back", ArrowRight: "forward", ArrowLeft: "back" };

class Projector {
  #line;
  #steering;
  #ballot;
  /** @type {State | undefined} */
  #state;
  #told = "";
  /** @type {Set<string>} The links told since the last quick question began. */
  #ownLinks = new Set();
  #isTelling = false;
  /** A lesson's reveal plays on each screen by itself, which is smoother than following step by step. */
  #isPlayingReveal = false;

  /** @param {Line} line */
  constructor(line) {
    this.#line = line;
    this.#steering = new Steering(line);
    this.#ballot = new Ballot(line, false);
    player?.lock(true);
    lab.on("draw", ({ at, last }) => {
      if (at === last && lab.isCurrent && !lab.query.get("hide")?.includes("future")) this.#isPlayingReveal = false;
      void this.#tell();
    });
    addEventListener("pointerdown", () => (this.#isPlayingReveal = false), true);
    addEventListener("keydown", (event) => this.#press(event), true);
    find("#class-questions").addEventListener("click", (event) => {
      const kind = hit(event, "[data-asks]")?.dataset.asks;
      if (!kind) return;
      stepper.pause();
      lab.whenCurrent(() => {
        this.#send();
        line.send("POST", "/question", { kind }).catch(tellProblem);
      });
    });
  }

  /** On a lesson's screen, students have only its run to follow, and that only after the reveal. */
  #link() {
    if (player && !isRevealed(this.#state?.question)) return path;
    return `${path}?${encode(shared(lab.picture?.query ?? lab.query))}`;
  }

  #send() {
    const link = this.#link();
    if (link === this.#told) return undefined;
    this.#told = link;
    this.#ownLinks.add(link);
    return this.#line.send("PUT", "/screen", { link, during: quickOf(this.#state)?.screen ?? "" }).catch(tellProblem);
  }

  async #tell() {
    const quick = quickOf(this.#state);
    if (this.#isTelling || !this.#state || this.#isPlayingReveal || lab.isGlancing || (!player && quick && (!isRevealed(quick) || !lab.isCurrent))) return;
    const sending = this.#send();
    if (!sending) return;
    this.#isTelling = true;
    await Promise.all([sending, new Promise((resolve) => setTimeout(resolve, pace))]);
    this.#isTelling = false;
    void this.#tell();
  }

  /** @param {State} state */
  show(state) {
    const before = this.#state, { counts, question } = state;
    this.#state = state;
    if (state.version !== before?.version) tellProblem();
    setText(find("#class-here"), text("live.here", { count: counts?.here ?? 0 }));
    setText(find("#class-joined"), text("live.joined", { count: counts?.joined ?? 0 }));
    this.#steering.show(state);
    find("#class-ask").hidden = !!player || (!!quickOf(state) && !isRevealed(question));
    find("#class-ask").classList.toggle("primary", !quickOf(state));
    const isNewReveal = !!before && isRevealed(question) && !isRevealed(before.question);
    if (player) {
      this.#isPlayingReveal ||= isNewReveal;
      void conductLesson(this.#line, state, false);
    } else {
      this.#ballot.show(state);
      // A page that was opened at other settings than the question's is the teacher moving on.
      if (!before && this.#link() !== `?${encode(shared(queryOf(state.link)))}`) this.#send();
      else if (quickOf(state)?.screen !== quickOf(before)?.screen || isNewReveal) this.#adopt(state, isNewReveal);
    }
    void this.#tell();
  }

  /**
   * A quick question brings its own screens, and at its end the one from before.
   * @param {State} state
   * @param {boolean} isNewReveal
   */
  #adopt(state, isNewReveal) {
    const quick = quickOf(state), query = changed(queryOf(state.link), { present: lab.query.get("present") ?? "" });
    release();
    this.#told = `?${encode(shared(query))}`;
    if (!quick && (this.#ownLinks.has(state.link) || !state.link.startsWith("?"))) return;
    this.#ownLinks.clear();
    if (query.get("show") !== lab.query.get("show")) return goTo(`?${encode(query)}`); // the server lays the parts out
    stepper.pause();
    lab.visit(query);
    if (quick && !isRevealed(quick)) hold(query);
    if (isNewReveal && quick?.kind === "fate") this.#ballot.play();
  }

  /**
   * A clicker sends PageDown and PageUp, or some the arrows, which step a run once there is one to step.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const question = this.#state?.question, isVeiled = !!question && question.kind !== "goal" && !isRevealed(question);
    /** @type {HTMLDialogElement | null} */
    const dialog = document.querySelector("dialog[open]");
    const way = isVeiled || dialog || event.key.startsWith("Page") ? clickerKeys[event.key] : undefined;
    if (!way) this.#isPlayingReveal = false;
    if (!way || event.altKey || event.ctrlKey || event.metaKey || (dialog ? dialog.id !== "class-invite" : !question && !player)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return; // a held button must not run through to the answer
    if (dialog) return dialog.close();
    if (player && question?.screen !== player.id) return; // the class is not on this screen yet
    if (!this.#steering.move(way)) /** @type {HTMLElement | null} */ (document.querySelector(way === "forward" ? "a[rel=next]" : "a[rel=prev]"))?.click();
  }
}

/** @param {string} code */
async function writeInvitation(code) {
  const door = `${publicRoot}class`;
  for (const place of ["#class-code", "#class-invite-code"]) setText(find(place), spaced(code));
  setText(find("#class-address"), door.replace(/^http:\/\//, ""));
  setText(find("#class-loopback code"), `-addr 0.0.0.0:${location.port || 80}`);
  find("#class-loopback").hidden = !isLocalOnly;
  const url = `lab/qr?${new URLSearchParams({ link: `${door}/${code}` })}`;
  const { svg } = await retrying(() => getJSON(url), new AbortController().signal, tellProblem);
  find("#class-qr").setAttribute("src", `data:image/svg+xml,${encodeURIComponent(svg)}`);
}

/**
 * @param {string} code
 * @param {string} key
 * @param {boolean} invites whether to put the code on show
 */
export function project(code, key, invites) {
  if (!find("#class-bar").hidden) return;
  const line = new Line(code, key), projector = new Projector(line);
  const leave = () => {
    writeSession(teachingKey, null);
    location.reload();
  };
  line.onOutage = tellProblem;
  find("#class-bar").hidden = false;
  find("#class-start").hidden = true;
  find("#class-desk").setAttribute("href", `class/${code}/teacher`);
  find("#class-leave").addEventListener("click", leave);
  void writeInvitation(code);
  if (invites) /** @type {HTMLDialogElement} */ (find("#class-invite")).showModal();
  void line.watch((state) => projector.show(state)).then((refusal) => {
    release();
    tellProblem(refusal);
  });
}
