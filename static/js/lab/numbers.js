// "This step, in numbers": filling in the sheet's blanks, choosing what a network's follows, and explaining its symbols.

import { hideTooltip, showTooltip } from "../chart/tooltip.js";
import { find, findAll, hit, setAttribute, setText } from "../common/dom.js";

/** @import { Lab } from "./lab.js" */

/** @param {Lab} lab */
export function connectNumbers(lab) {
  const root = find("#lab"), panel = find("#numbers");
  /** @type {[HTMLElement, number][]} */
  let slots = [];
  /** @type {string[]} */
  let written = [];
  let litBeat = 0;

  lab.on("scene", () => {
    slots = findAll("[data-slot]", panel).map((slot) => [slot, Number(slot.dataset.slot) - 1]);
    written = [];
  });
  lab.on("draw", ({ step: { values = [], next, at }, beat, query }) => {
    find("#last-move", panel).toggleAttribute("hidden", !!next || at === 0 || !query.has("at"));
    find("#first-move", panel).toggleAttribute("hidden", at === 0 || query.has("at"));
    setAttribute(root, "data-beat", String(beat));
    for (const [slot, k] of slots) {
      if (values[k] !== written[k]) setText(slot, values[k]);
    }
    written = values;
    if (beat !== litBeat) panel.querySelector(".sheet")?.scrollTo(0, 0);
    litBeat = beat;
  });

  panel.addEventListener("change", (event) => {
    const control = /** @type {HTMLInputElement | HTMLSelectElement | null} */ (hit(event, "[data-follows]"));
    if (!control) return;
    // A row that there is not becomes the nearest that there is.
    if (control instanceof HTMLInputElement) control.value = String(Math.max(1, Math.min(Number(control.max), Math.round(control.valueAsNumber) || 1)));
    lab.change({ [control.dataset.follows ?? ""]: control.value });
  });

  /** @param {MouseEvent} event */
  const explain = (event) => {
    const symbol = hit(event, ".sheet [data-meaning]");
    const meaning = symbol && panel.querySelector(`[data-explains="${symbol.dataset.meaning}"]`)?.textContent;
    if (!meaning) return hideTooltip();
    const { left, width, top } = symbol.getBoundingClientRect();
    showTooltip(meaning, left + width / 2, top + 8);
  };
  panel.addEventListener("mouseover", explain);
  panel.addEventListener("click", explain);
  panel.addEventListener("mouseleave", hideTooltip);
}
