// The examples menu and the settings: turning what the user does there into changes.

import { find, findAll, hit, setAttribute } from "../common/dom.js";
import { choosePane } from "./panes.js";

/** @import { Changes } from "../common/net.js" */
/** @import { Lab } from "./lab.js" */

/**
 * The values of a setting's controls. A list of ticked boxes gives several; the two axes are joined.
 * @param {HTMLElement} field
 */
function valuesOf(field) {
  const controls = /** @type {HTMLInputElement[]} */ (findAll("[name]", field));
  const values = controls.filter((control) => control.type !== "checkbox" || control.checked).map((control) => control.value);
  return controls[0].type === "checkbox" ? values : values.join(",").trim();
}

/**
 * A menu that takes the value of the other axis gives it its own.
 * @param {HTMLElement} field
 * @param {HTMLElement} moved
 * @param {Lab} lab
 */
function swapAxes(field, moved, lab) {
  const menus = /** @type {HTMLSelectElement[]} */ (findAll("select", field)), k = menus.findIndex((menu) => menu === moved);
  const before = lab.query.get("axes")?.split(/[,;]/) ?? lab.picture?.scene.maps[0].axes ?? [];
  if (menus[0].value === menus[1].value) menus[1 - k].value = String(Number(before[k]));
}

/**
 * @param {HTMLElement} field
 * @param {string} setting
 * @param {number[]} start
 * @returns {Changes}
 */
function changesOf(field, setting, start) {
  const value = valuesOf(field), resets = (field.dataset.resets ?? "").split(" ").filter(Boolean).map((name) => [name, ""]);
  const companions = new URLSearchParams(new URLSearchParams(field.dataset.companions).get(String(value)) ?? "");
  const changes = { ...Object.fromEntries([...resets, ...companions]), [setting]: value };
  // A formula may gain or lose its y, and zeros would often lie outside its domain.
  if (setting === "formula") changes.start = [...start, 1].slice(0, /[yｙ]/.test(changes.formula) ? 2 : 1).join(",");
  return changes;
}

/** @param {Lab} lab */
export function connectSettings(lab) {
  const root = find("#lab"), form = find("#settings"), toggle = find("#settings-toggle");
  /** @type {Changes} */
  let attempt = {};
  let blamed = "";
  lab.on("input", () => (blamed = ""));
  lab.on("refusal", ({ field }) => (blamed = field));

  const examples = /** @type {HTMLButtonElement[]} */ (findAll("#examples [data-example]"));
  for (const example of examples) {
    example.addEventListener("click", () => {
      lab.startAfresh(example.value);
      choosePane("fit");
    });
  }
  find("#example").addEventListener("click", () => {
    const shown = document.querySelector("#example [data-example]")?.getAttribute("data-example");
    for (const example of examples) setAttribute(example, "aria-current", String(example.dataset.example === shown));
  });

  toggle.addEventListener("click", () => {
    form.hidden = !form.hidden;
    toggle.ariaExpanded = String(!form.hidden);
    choosePane("tools");
    if (!form.hidden) findAll("input, select", form)[0]?.focus();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    toggle.click();
    toggle.focus();
  });

  root.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.dataset.dial) return;
    const value = String(Number((10 ** target.valueAsNumber).toPrecision(2)));
    /** @type {HTMLInputElement} */ (target.previousElementSibling).value = value;
    lab.drag({ [target.dataset.dial]: value });
  });

  root.addEventListener("change", (event) => {
    const { target } = event, field = hit(event, ".field"), setting = field?.dataset.setting;
    if (target instanceof HTMLElement && target.dataset.dial) {
      lab.release();
    } else if (target instanceof HTMLElement && target.isConnected && field && setting) {
      if (setting === "axes") swapAxes(field, target, lab);
      // A change that was refused because of another setting is tried again when that one is mended.
      attempt = { ...(blamed === setting && attempt), ...changesOf(field, setting, lab.picture?.scene.start ?? []) };
      lab.change(attempt);
    }
  });
}
