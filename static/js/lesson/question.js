// A prediction: the run stays veiled until a choice is made, and then plays.

import { find, findAll, hit } from "../common/dom.js";
import { changed } from "../common/net.js";
import { hiddenBy } from "../lab/surface.js";
import { keep, recall } from "./work.js";

/** @import { Lab } from "../lab/lab.js" */
/** @import { Stepper } from "../lab/stepper.js" */

/** A run that cannot be played in this many seconds is shown finished. */
const longestPlay = 5;

/**
 * @param {Lab} lab
 * @param {Stepper} stepper
 * @param {{id: string, unveiled: string}} screen with the settings that show the run
 * @param {() => void} finish
 */
export function connectQuestion(lab, stepper, { id, unveiled }, finish) {
  const root = find("#lesson");
  /** @type {HTMLSelectElement} */
  const speed = find("#speed");
  /** @type {HTMLButtonElement[]} */
  const choices = findAll("[data-choice]");

  /** @type {URLSearchParams | undefined} */
  let toPlay;
  lab.on("draw", ({ query }) => {
    if (query !== toPlay) return;
    toPlay = undefined;
    setTimeout(() => stepper.togglePlay());
  });

  const play = () => {
    const last = lab.picture?.last ?? 0, query = changed(unveiled, { present: lab.query.get("present") ?? "" });
    const pace = [...speed.options].find((option) => last / Number(option.value) <= longestPlay);
    speed.selectedIndex = pace?.index ?? speed.length - 1;
    if (pace && last > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      query.set("at", "0");
      toPlay = query;
    }
    lab.open(query);
  };

  /** @param {HTMLElement} chosen */
  const answer = (chosen) => {
    chosen.dataset.chosen = "";
    for (const choice of choices) choice.disabled = true;
    find(`[data-reply="${chosen.dataset.choice}"]`).hidden = false;
    delete root.dataset.veiled;
    finish();
  };

  find("#question").addEventListener("click", (event) => {
    const chosen = hit(event, "[data-choice]");
    if (!chosen || !("veiled" in root.dataset)) return;
    keep(id, chosen.dataset.choice);
    answer(chosen);
    play();
    find("#outcome").focus({ preventScroll: true });
    find(".stage").scrollIntoView({ block: "nearest" });
  });

  // A reload or another language comes with the address of the unveiled run. The screen's plain link asks afresh.
  const arrival = new URL(performance.getEntriesByType("navigation")[0].name).searchParams;
  const earlier = choices.find((choice) => choice.dataset.choice === recall(id));
  if (earlier && arrival.has("show") && !hiddenBy(arrival).includes("future")) {
    answer(earlier);
    lab.open(arrival);
  }
}
