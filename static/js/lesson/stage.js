// What is in view when: the pictures before and after a prediction, and the feedback beside them.

import { find, findAll, hit } from "../common/dom.js";
import { choosePane } from "../lab/panes.js";

/** @import { Lab } from "../lab/lab.js" */
/** @import { Screen } from "./judge.js" */

const root = find("#lesson"), stage = find(".stage");

/** The stage stays at the top of a small screen only if it leaves this many pixels for the task and Next. */
const leastRoom = 190;

/** Whether a finger or the mouse is down, and what waits for it to lift. */
let isPressed = false;
/** @type {(() => void) | undefined} */
let onLift;
/** Until the student does something else, the feedback is kept in view. */
let isOutcomeNew = false;

/**
 * On a small screen, the first panel that the screen names is in front. Panels that only a run fills wait for it.
 * @param {Lab} lab
 * @param {Screen} screen
 */
export function connectStage(lab, screen) {
  const named = new URLSearchParams(screen.opening).get("show")?.split(",") ?? [];
  const later = findAll("#curve-panel, .history, #weights-panel, #numbers").filter((panel) => !panel.hidden);
  // Feedback, a verdict or readings leave room for one picture only, and a table of runs is not worth a second.
  const isBusy = screen.unveiled || !find("#verdict-bar").hidden || document.querySelector(".readout");
  find("#lab").toggleAttribute("data-single", !!isBusy || new URLSearchParams(screen.opening).has("pin"));

  /** @type {boolean | undefined} */
  let wasVeiled;
  const arrange = () => {
    const isVeiled = "veiled" in root.dataset, hasPicture = findAll("#surface-panel, #fit-panel, #network-panel").some((panel) => !panel.matches("[hidden], .absent"));
    const standIn = hasPicture ? undefined : later.find((panel) => !panel.matches(".absent, .numbers"));
    for (const panel of later) panel.hidden = isVeiled && panel !== standIn;
    if (isVeiled) find("#compare").hidden = true;
    if (!isVeiled && wasVeiled === false) return; // the student's own choice stands
    wasVeiled = isVeiled;
    choosePane(named.find((name) => document.querySelector(`#${name}-panel:not([hidden]), #numbers#${name}:not([hidden])`)) ?? "");
  };
  lab.on("scene", arrange);
  // What comes after the feedback, such as the run's verdict, pushes it down.
  new ResizeObserver(() => (isOutcomeNew && !find("#outcome").hidden ? showOutcome() : measureStage())).observe(stage);
  if (lab.picture) arrange();

  for (const event of ["pointerdown", "wheel", "keydown"]) addEventListener(event, () => (isOutcomeNew = false), { capture: true, passive: true });
  // A menu may swallow the release.
  addEventListener("pointerdown", (event) => (isPressed = event.button === 0 && !hit(event, "select")), true);
  for (const event of ["pointerup", "pointercancel"]) {
    addEventListener(event, () => {
      isPressed = false;
      onLift?.();
      onLift = undefined;
    }, true);
  }
}

/** Tells the style sheet how much of the window's top the stage covers. */
function measureStage() {
  stage.classList.toggle("tall", stage.offsetHeight + leastRoom > document.documentElement.clientHeight);
  root.style.setProperty("--above", `${getComputedStyle(stage).position === "sticky" ? stage.offsetHeight : 0}px`);
}

/**
 * Scrolls as little as it takes, clear of the picture and the buttons that stay on a small screen.
 * @param {HTMLElement} element
 */
export function bringIntoView(element) {
  if (isPressed) {
    onLift = () => bringIntoView(element);
    return;
  }
  measureStage();
  element.scrollIntoView({ block: "nearest" });
}

export function showOutcome() {
  const outcome = find("#outcome"), script = find("#script");
  outcome.hidden = false;
  isOutcomeNew = true;
  if (script.scrollHeight > script.clientHeight) script.classList.add("crowded");
  bringIntoView(outcome);
}
