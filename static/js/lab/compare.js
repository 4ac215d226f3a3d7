// Pinned runs and their table.

import { find, findAll, hit, setAttribute, setText } from "../common/dom.js";
import { changed, encode } from "../common/net.js";

/** @import { Lab } from "./lab.js" */

/** @param {Lab} lab */
export function connectCompare(lab) {
  const panel = find("#compare");
  /** @type {HTMLButtonElement} */
  const pin = find("#pin");

  pin.addEventListener("click", () => {
    if (!lab.picture || lab.picture.runs.at(-1)?.pin !== -1) return;
    const { scene, frame } = lab.picture;
    lab.change({ pin: [...lab.query.getAll("pin"), encode(changed(scene.pin, { alpha: frame.alpha }))] });
  });
  panel.addEventListener("click", (event) => {
    const which = hit(event, "[data-unpin]")?.dataset.unpin;
    if (!which) return;
    lab.change({ pin: lab.query.getAll("pin").filter((_, i) => which !== "all" && i !== Number(which)) });
    pin.focus({ preventScroll: true });
  });

  lab.on("draw", ({ frame, runs }) => {
    const isPinned = runs.at(-1)?.pin !== -1, row = document.getElementById("live-row");
    setAttribute(pin, "aria-disabled", String(isPinned));
    if (!row) return;
    row.classList.toggle("is-pinned", isPinned);
    setAttribute(row, "data-fate", frame.verdict);
    const cells = findAll("th, td", row);
    [frame.heading, ...frame.summary].forEach((content, k) => setText(cells[k], content));
  });
}
