// The Python editor: its draft, its line numbers, and running and stopping what it holds.

import { addTexts, find, make, setText, text } from "../common/dom.js";
import { readSession, writeSession } from "../common/session.js";
import { mistakeIn } from "./mistake.js";
import { loadRuntime, mostSeconds, run } from "./run.js";
import { helpTyping } from "./typing.js";

addTexts("python-texts");

export class Editor {
  /** @type {HTMLTextAreaElement} */
  #box = find("#python-code");
  /** @type {HTMLButtonElement} */
  #runButton = find("#python-run");
  #stopButton = find("#python-stop");
  #stopper = new AbortController();
  #draft;
  #page;

  /**
   * @param {string} draft the name under which the code is kept
   * @param {object} page
   * @param {() => Promise<boolean>} [page.prepare] brings the given values up to date, and tells whether they are fit to run on
   * @param {(output: string, isWhole: boolean) => void} page.take gets what a run printed, which is not whole if it failed or printed nothing
   */
  constructor(draft, page) {
    this.#draft = draft;
    this.#page = page;
    this.#box.value = readSession(draft) ?? this.#box.value;
    this.#number(0);
    helpTyping(this.#box, find("#python-keys"));
    this.#box.addEventListener("input", () => this.#changed());
    this.#box.addEventListener("focus", () => void loadRuntime().catch(() => {})); // a run will say so
    this.#box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#runButton.click();
    });
    this.#runButton.addEventListener("click", () => this.#run());
    this.#stopButton.addEventListener("click", () => this.#stopper.abort());
    this.#runButton.disabled = false;
  }

  /**
   * Replaces the code in a way that can be undone.
   * @param {string} code
   */
  open(code) {
    this.#box.focus();
    this.#box.select();
    document.execCommand("insertText", false, code);
  }

  #changed() {
    writeSession(this.#draft, this.#box.value);
    this.#number(0);
  }

  /** @param {number} faulty the line to mark, or 0 */
  #number(faulty) {
    const count = this.#box.value.split("\n").length;
    this.#box.rows = count + 1;
    find("#python-lines").replaceChildren(...Array.from({ length: count }, (_, i) => make(i + 1 === faulty ? "mark" : "span", {}, String(i + 1))));
  }

  async #run() {
    const state = find("#python-state"), code = this.#box.value, { signal } = (this.#stopper = new AbortController());
    this.#swap(this.#runButton, this.#stopButton);
    find("#python-error").replaceChildren();
    setText(state, text("python.say.loading"));
    const isReady = await (this.#page.prepare?.() ?? true);
    const ending = isReady && !signal.aborted && await run(find("#python-given").dataset.code ?? "", code, signal, () => setText(state, text("python.say.running")));
    this.#swap(this.#stopButton, this.#runButton);
    if (!ending) return setText(state, "");
    const { how, output, traceback } = ending;
    const remark = { ended: output ? "" : "silent", failed: "", full: "too_much", stopped: "stopped", late: "too_long", unavailable: "unavailable" }[how];
    setText(state, remark && text(`python.say.${remark}`, { seconds: mostSeconds }));
    if (how !== "unavailable") this.#page.take(output, how !== "failed" && !!output.trim());
    if (how === "failed") this.#pointAt(mistakeIn(traceback, code));
  }

  /**
   * @param {HTMLElement} going
   * @param {HTMLElement} coming
   */
  #swap(going, coming) {
    const hadFocus = document.activeElement === going;
    [going.hidden, coming.hidden] = [true, false];
    if (hadFocus) coming.focus({ preventScroll: true });
  }

  /** @param {ReturnType<typeof mistakeIn>} mistake */
  #pointAt({ line, kind, sign, said }) {
    const place = find("#python-error"), where = line ? text("python.say.line", { line }) : "";
    place.replaceChildren(make("p", {}, make("strong", {}, where), ` ${text(`python.say.${kind}`, { sign })}`), make("code", { lang: "en" }, said));
    this.#number(line);
    place.scrollIntoView({ block: "nearest" });
  }
}
