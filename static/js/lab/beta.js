// The slider for β.

import { find, setAttribute, setText } from "../common/dom.js";
import { releaseAfterSliding } from "./sliding.js";
import { betaStops } from "./store.js";

/** @import { Lab } from "./lab.js" */

/** @param {Lab} lab */
export function connectBeta(lab) {
  const root = find("#lab"), row = find("#beta-row"), value = find("#beta-value");
  /** @type {HTMLInputElement} */
  const slider = find("#beta-slider");
  const sceneBeta = () => row.querySelector("[data-beta]")?.getAttribute("data-beta");

  // Few users touch β, so its stops are fetched only once a hand is near.
  let isFetching = false;
  const fetchAhead = () => {
    const alpha = lab.query.get("alpha"), scene = lab.picture?.scene;
    if (isFetching) return;
    isFetching = true;
    lab.fetchBetasAround(slider.valueAsNumber, () => lab.picture?.scene === scene && lab.query.get("alpha") === alpha)
      .catch(() => {}) // a failure is told if the user ever needs what it was for
      .finally(() => (isFetching = false));
  };
  for (const approach of ["pointerenter", "pointerdown", "focus"]) slider.addEventListener(approach, fetchAhead);
  slider.addEventListener("input", () => {
    lab.drag({ beta: slider.valueAsNumber / betaStops });
    if (!lab.isCurrent) fetchAhead();
  });
  releaseAfterSliding(lab, slider);

  lab.on("scene", () => (row.hidden = !sceneBeta()));
  lab.on("draw", ({ query, store }) => {
    if (row.hidden) return;
    root.classList.toggle("passing-beta", store.isBorrowed);
    const beta = String(store.isBorrowed ? query.get("beta") : sceneBeta());
    setText(value, beta);
    setAttribute(slider, "aria-valuetext", beta);
    if (lab.isCurrent && !lab.isDragging) slider.valueAsNumber = Math.round(Number(beta) * betaStops);
  });
}
