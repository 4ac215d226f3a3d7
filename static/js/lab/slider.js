// The learning rate: its slider and its box.

import { find, setAttribute, setText } from "../common/dom.js";
import { releaseAfterSliding } from "./sliding.js";

/** @import { Scene } from "../chart/replies.js" */
/** @import { Lab } from "./lab.js" */

/**
 * @param {Scene} scene
 * @param {number} alpha
 */
export function nearestStop({ slider: { rates } }, alpha) {
  const above = rates.findIndex((rate) => rate >= alpha);
  if (above < 0) return rates.length - 1;
  return above > 0 && rates[above] / alpha > alpha / rates[above - 1] ? above - 1 : above;
}

/**
 * Puts a tick under a stop, or hides it.
 * @param {HTMLElement} tick
 * @param {Scene} scene
 * @param {number} stop
 */
export function placeTick(tick, scene, stop) {
  tick.hidden = stop < 0;
  tick.style.left = `${(100 * stop) / (scene.slider.rates.length - 1)}%`;
}

/**
 * A rate as it fits the box: in full if that is short, and otherwise to four digits, as on the charts.
 * @param {number} rate
 */
function briefly(rate) {
  const rounded = Number(rate.toPrecision(4));
  return [String(rate), rate.toExponential(), String(rounded)].find((written) => written.length <= 10) ?? rounded.toExponential();
}

/** @param {Lab} lab */
export function connectSlider(lab) {
  /** @type {HTMLInputElement} */
  const slider = find("#alpha-slider");
  /** @type {HTMLInputElement} */
  const box = find("#alpha");

  slider.addEventListener("input", () => {
    if (lab.picture) lab.drag({ alpha: lab.picture.scene.slider.rates[slider.valueAsNumber] });
  });
  releaseAfterSliding(lab, slider);

  let isTyping = false;
  box.addEventListener("input", () => (isTyping = true));
  box.addEventListener("change", () => lab.change({ alpha: box.value.trim().replace(",", ".") }));
  // Playing changes the settings too, and must not take a half-typed rate away.
  for (const ending of ["change", "blur"]) box.addEventListener(ending, () => (isTyping = false), true);
  slider.addEventListener("input", () => (isTyping = false), true);

  const limit = find("#limit"), label = find("#limit span");
  const keepLabelInside = () => {
    const room = slider.getBoundingClientRect().right - limit.getBoundingClientRect().left;
    limit.classList.toggle("near-end", label.offsetWidth > room);
  };
  addEventListener("resize", keepLabelInside);
  lab.on("scene", ({ scene }) => {
    placeTick(limit, scene, scene.slider.limitStop);
    setText(label, scene.slider.limitLabel);
    keepLabelInside();
  });
  lab.on("draw", ({ scene, frame }) => {
    if (!lab.isCurrent) return;
    const stop = nearestStop(scene, frame.alpha);
    if (slider.valueAsNumber !== stop) slider.valueAsNumber = stop;
    const written = briefly(frame.alpha);
    if (!isTyping) box.value = written;
    setAttribute(slider, "aria-valuetext", `${written}, ${frame.summary[0]}`);
  });
}
