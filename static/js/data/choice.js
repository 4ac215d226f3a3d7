// The preview's choice of target, model, class and features.

import { find, findAll, setText, text } from "../common/dom.js";

/**
 * @typedef {object} Choice What the user chose, in a form that outlives the preview.
 * @property {Map<string, string>} positions of the columns, by name
 * @property {string} target
 * @property {string} model
 * @property {string} positive
 * @property {{column: string, label: string}[]} ticks
 */

/** @type {(name: string) => HTMLSelectElement} */
const menu = (name) => find(`#choice-${name}`);

/** @type {() => HTMLInputElement[]} */
const featureBoxes = () => findAll("#choice-features input");

const ticked = () => featureBoxes().filter((box) => box.checked && !box.disabled);

const columns = () => [...menu("target").options];

/** @param {HTMLInputElement} box */
function partsOf({ value, dataset: { column = "" } }) {
  return { column, label: value.slice(column.length) };
}

/**
 * Brings a new preview's choice into line with what was chosen before, and keeps its parts in line with each other.
 * @param {Choice | undefined} earlier
 * @param {(choice: Choice) => void} onChange
 */
export function showChoice(earlier, onChange) {
  followTarget();
  if (earlier) restore(earlier);
  listFeatures();
  const search = find("#choice-search");
  const record = () => {
    listFeatures();
    onChange(snapshot());
  };
  find("#choice").addEventListener("change", ({ target }) => {
    if (target === menu("target")) followTarget();
    followModel();
    if (target !== search) record();
  });
  search.addEventListener("input", listFeatures);
  find("#choice-clear").addEventListener("click", () => {
    for (const box of featureBoxes()) box.checked = false;
    record();
  });
  find("#choice-tick").addEventListener("click", () => {
    // An ID or a hidden column is stored only when it is ticked by itself.
    const privates = new Set(columns().filter(({ dataset }) => "private" in dataset).map(({ value }) => value));
    for (const box of featureBoxes()) box.checked ||= !box.parentElement?.hidden && !privates.has(partsOf(box).column);
    record();
  });
}

/** @returns {Choice} */
function snapshot() {
  return {
    positions: new Map(columns().map(({ value, dataset }) => [value, dataset.position ?? ""])),
    target: menu("target").value,
    model: menu("model").value,
    positive: menu("positive").value,
    ticks: featureBoxes().filter((box) => box.checked).map(partsOf),
  };
}

/**
 * A column is found by its name or, where another header or encoding has renamed it, by its place.
 * @param {Choice} earlier
 */
function restore({ positions, target, model, positive, ticks }) {
  const present = columns();
  /** @type {(name: string) => string | undefined} */
  const renamed = (name) => (present.find(({ value }) => value === name)
    ?? present.find(({ value, dataset }) => dataset.position === positions.get(name) && !positions.has(value)))?.value;
  const found = renamed(target);
  if (found !== undefined) {
    menu("target").value = found;
    followTarget();
    for (const [name, value] of [["model", model], ["positive", positive]]) {
      if ([...menu(name).options].some((option) => option.value === value && !option.disabled)) menu(name).value = value;
    }
    followModel();
  }
  const wanted = new Set(ticks.map(({ column, label }) => renamed(column)?.concat(label)));
  for (const box of featureBoxes()) box.checked = wanted.has(box.value);
}

function followTarget() {
  const { value, dataset } = menu("target").selectedOptions[0], boxes = featureBoxes();
  /** @type {string[]} */
  const classes = JSON.parse(dataset.classes ?? "[]");
  for (const box of boxes) box.disabled = box.dataset.column === value;
  menu("positive").replaceChildren(...classes.map((name) => new Option(name, name, false, name === dataset.positive)));
  menu("model").value = dataset.model ?? "linear";
  menu("model").options[1].disabled = classes.length < 2;
  menu("model").options[2].disabled = !("many" in dataset);
  followModel();
}

function followModel() {
  const model = menu("model").value;
  const hasClass = model === "logistic" || model === "linear" && "label" in menu("target").selectedOptions[0].dataset;
  menu("positive").parentElement?.toggleAttribute("hidden", !hasClass);
}

/** Shows the features that the search finds, and counts those that are ticked. */
function listFeatures() {
  const sought = /** @type {HTMLInputElement} */ (find("#choice-search")).value.trim().toLowerCase();
  const boxes = featureBoxes(), offered = boxes.filter((box) => !box.disabled);
  const found = new Set(offered.filter(({ value }) => value.toLowerCase().includes(sought)));
  for (const box of boxes) box.parentElement?.toggleAttribute("hidden", !found.has(box));
  find("#choice-none").hidden = !sought || found.size > 0;
  setText(find("#choice-count"), text("script.data.ticked", { ticked: ticked().length, all: offered.length }));
}

/** The choice as settings, with the option that stores the private columns among it. */
export function chosen() {
  const target = menu("target").value, used = new Set([target, ...ticked().map((box) => box.dataset.column)]);
  return {
    target,
    features: ticked().map((box) => box.value),
    model: menu("model").value,
    positive: menu("positive").parentElement?.hidden ? "" : menu("positive").value,
    keep: columns().filter(({ value, dataset }) => "private" in dataset && used.has(value)).map(({ dataset }) => dataset.position).join(","),
  };
}
