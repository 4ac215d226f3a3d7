// The examples menu and the settings, whose HTML the server writes.

import { find, findAll, hit } from "../common/dom.js";
import { changed } from "../common/net.js";

/** @import { Changes } from "../common/net.js" */
/** @import { Lab } from "./lab.js" */

/**
 * Swaps in fresh HTML without taking the focus, or half-typed text, from the user.
 * @param {Record<string, string>} regions
 */
function replaceRegions(regions) {
  const focused = document.activeElement;
  const isHeld = focused instanceof HTMLInputElement && (focused.matches("[type=range]:active") || (focused.type === "text" && "typing" in focused.dataset));
  for (const region of findAll("[data-region]")) {
    const html = regions[region.dataset.region ?? ""];
    if (html === undefined || (isHeld && focused.type === "range" && region.contains(focused))) continue;
    const { scrollTop } = region;
    region.innerHTML = html;
    region.scrollTop = scrollTop;
  }
  const successor = focused?.id && !focused.isConnected ? document.getElementById(focused.id) : null;
  successor?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && successor instanceof HTMLInputElement && focused.type === "text") {
    if (isHeld) {
      successor.replaceWith(focused);
      focused.focus({ preventScroll: true });
    } else {
      successor.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    }
  }
}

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
 * @param {HTMLElement} field
 * @param {string} setting
 * @param {number[]} start
 * @returns {Changes}
 */
function changesOf(field, setting, start) {
  const resets = (field.dataset.resets ?? "").split(" ").filter(Boolean).map((name) => [name, ""]);
  const changes = { ...Object.fromEntries(resets), [setting]: valuesOf(field) };
  // A formula may gain or lose its y, and zeros would often lie outside its domain.
  if (setting === "formula") changes.start = [...start, 1].slice(0, changes.formula.includes("y") ? 2 : 1).join(",");
  return changes;
}

/** @param {Lab} lab */
export function connectSettings(lab) {
  const root = find("#lab"), form = find("#settings"), toggle = find("#settings-toggle");
  lab.on("regions", replaceRegions);
  /** @type {Changes} */
  let attempt = {};
  let blamed = "";
  lab.on("input", () => (blamed = ""));

  toggle.addEventListener("click", () => {
    form.hidden = !form.hidden;
    toggle.ariaExpanded = String(!form.hidden);
    if (!form.hidden) findAll("input, select", form)[0]?.focus();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    toggle.click();
    toggle.focus();
  });

  root.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.closest(".field")) return;
    target.dataset.typing = "";
    if (!target.dataset.dial) return;
    const value = String(Number((10 ** target.valueAsNumber).toPrecision(2)));
    /** @type {HTMLInputElement} */ (target.previousElementSibling).value = value;
    lab.drag({ [target.dataset.dial]: value });
  });

  root.addEventListener("change", (event) => {
    const { target } = event, field = hit(event, ".field");
    if (target instanceof HTMLSelectElement && target.id === "example" && target.value) {
      const kept = ["lang", "present", "show", "loss_axis"].map((name) => [name, lab.query.get(name) ?? ""]);
      lab.open(changed(target.value, Object.fromEntries(kept)));
    } else if (target instanceof HTMLElement && target.dataset.dial) {
      lab.release();
    } else if (target instanceof HTMLElement && target.isConnected && field?.dataset.setting) {
      delete target.dataset.typing;
      // A change that was refused because of another setting is tried again when that one is mended.
      attempt = { ...(blamed === field.dataset.setting && attempt), ...changesOf(field, field.dataset.setting, lab.picture?.scene.start ?? []) };
      lab.change(attempt);
    }
  });

  // A refused text stays, to be corrected. A refused choice goes back, since the picture has not changed.
  lab.on("refusal", ({ field }) => {
    blamed = field;
    for (const option of /** @type {HTMLOptionElement[]} */ (findAll(".field option, #example option"))) option.selected = option.defaultSelected;
    for (const box of /** @type {HTMLInputElement[]} */ (findAll(".field [type=checkbox]"))) box.checked = box.defaultChecked;
  });
}
