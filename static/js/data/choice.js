// The preview's choice of target, model, class and features.

import { find, findAll } from "../common/dom.js";

/** @type {(name: string) => HTMLSelectElement} */
const menu = (name) => find(`#choice-${name}`);

/** @type {() => HTMLInputElement[]} */
const featureBoxes = () => findAll("#choice-features input");

/** Brings the rest of a new preview's choice into line with its target, and keeps it so. */
export function showChoice() {
  followTarget();
  menu("target").addEventListener("change", followTarget);
  menu("model").addEventListener("change", followModel);
}

function followTarget() {
  const { value, dataset } = menu("target").selectedOptions[0], boxes = featureBoxes();
  /** @type {string[]} */
  const classes = JSON.parse(dataset.classes ?? "[]"), freed = boxes.find((box) => box.disabled);
  for (const box of boxes) {
    box.disabled = box.dataset.column === value;
    box.checked &&= !box.disabled;
  }
  // In a table of two columns, they swap.
  if (freed && !freed.disabled && !boxes.some((box) => box.checked)) freed.checked = true;
  menu("positive").replaceChildren(...classes.map((name) => new Option(name, name, false, name === dataset.positive)));
  menu("model").value = "logistic" in dataset ? "logistic" : "linear";
  menu("model").options[1].disabled = classes.length < 2;
  followModel();
}

function followModel() {
  const hasClass = menu("model").value === "logistic" || "label" in menu("target").selectedOptions[0].dataset;
  menu("positive").parentElement?.toggleAttribute("hidden", !hasClass);
}

/** The choice as settings. */
export function chosen() {
  return {
    target: menu("target").value,
    features: featureBoxes().filter((box) => box.checked).map((box) => box.value),
    model: menu("model").value,
    positive: menu("positive").parentElement?.hidden ? "" : menu("positive").value,
  };
}
