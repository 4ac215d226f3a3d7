// Presenter mode.

import { setText, text } from "../common/dom.js";

/** @import { Lab } from "./lab.js" */

/** @param {Lab} lab */
export function togglePresenting(lab) {
  lab.change({ present: lab.query.get("present") === "1" ? "" : 1 });
}

/** @param {Lab} lab */
export function connectPresenting(lab) {
  const button = document.getElementById("present");
  button?.addEventListener("click", () => togglePresenting(lab));
  lab.on("draw", ({ query }) => {
    const isOn = query.get("present") === "1";
    document.documentElement.toggleAttribute("data-present", isOn);
    if (button) setText(button, text(isOn ? "script.stop_presenting" : "script.present"));
  });
}
