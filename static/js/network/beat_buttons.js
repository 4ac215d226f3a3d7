// The worked step's four buttons. Each lights its beat on the diagram, and a second press goes back to whole steps.

import { find, findAll, hit, setAttribute } from "../common/dom.js";

/** @import { Lab } from "../lab/lab.js" */

/** @param {Lab} lab */
export function connectBeatButtons(lab) {
  const panel = find("#numbers");
  panel.addEventListener("click", (event) => {
    const beat = Number(hit(event, "[data-lights]")?.dataset.lights);
    // The last step has no move of its own, and the sheet then works the first.
    if (beat) lab.whenCurrent(({ at, last, beat: lit }) => lab.change(beat === lit ? { beat: "" } : { beat, at: at < last ? at : 0 }));
  });
  lab.on("draw", ({ beat }) => findAll("[data-lights]", panel).forEach((button, i) => setAttribute(button, "aria-pressed", String(i + 1 === beat))));
}
