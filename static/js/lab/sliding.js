// What ends the gesture of a slider.

/** @import { Lab } from "./lab.js" */

/**
 * @param {Lab} lab
 * @param {HTMLInputElement} slider
 */
export function releaseAfterSliding(lab, slider) {
  // A held key sends a change for every stop, so its gesture ends with the key.
  let keyIsDown = false;
  slider.addEventListener("keydown", () => (keyIsDown = true));
  for (const ending of ["keyup", "blur", "pointerup"]) {
    slider.addEventListener(ending, () => {
      keyIsDown = false;
      lab.release();
    });
  }
  slider.addEventListener("change", () => keyIsDown || lab.release());
}
