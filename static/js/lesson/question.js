// A prediction: the run stays veiled until a choice is made, and then plays.

import { find, findAll, hit } from "../common/dom.js";
import { changed } from "../common/net.js";

/** @import { Lab } from "../lab/lab.js" */
/** @import { Stepper } from "../lab/stepper.js" */

/** A run that cannot be played in this many seconds is shown finished. */
const longestPlay = 5;

/**
 * @param {Lab} lab
 * @param {Stepper} stepper
 * @param {string} unveiled the settings that show the run
 * @param {() => void} finish
 */
export function connectQuestion(lab, stepper, unveiled, finish) {
  const root = find("#lesson");
  /** @type {HTMLSelectElement} */
  const speed = find("#speed");

  /** @type {URLSearchParams | undefined} */
  let toPlay;
  lab.on("draw", ({ query }) => {
    if (query !== toPlay) return;
    toPlay = undefined;
    setTimeout(() => stepper.togglePlay());
  });

  const unveil = () => {
    const last = lab.picture?.last ?? 0, query = changed(unveiled, { present: lab.query.get("present") ?? "" });
    const pace = [...speed.options].find((option) => last / Number(option.value) <= longestPlay);
    speed.selectedIndex = pace?.index ?? speed.length - 1;
    if (pace && last > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      query.set("at", "0");
      toPlay = query;
    }
    delete root.dataset.veiled;
    lab.open(query);
  };

  find("#question").addEventListener("click", (event) => {
    const chosen = hit(event, "[data-choice]");
    if (!chosen || !("veiled" in root.dataset)) return;
    chosen.dataset.chosen = "";
    for (const choice of /** @type {HTMLButtonElement[]} */ (findAll("[data-choice]"))) choice.disabled = true;
    find(`[data-reply="${chosen.dataset.choice}"]`).hidden = false;
    unveil();
    finish();
    find("#outcome").focus({ preventScroll: true });
    find(".stage").scrollIntoView({ block: "nearest" });
  });
}
