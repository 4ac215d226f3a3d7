// One run taken apart on the surface, with a sentence under it.

import { trailMarks } from "../chart/trail.js";
import { find, make, setText } from "../common/dom.js";
import { hiddenBy } from "../lab/spoilers.js";
import { drawCurvature } from "./curvature.js";
import { drawParts } from "./parts.js";

/** @import { Lab } from "../lab/lab.js" */

/** @param {Lab} lab */
export function connectInsight(lab) {
  const note = find("#surface-panel").appendChild(make("p", { id: "insight", className: "insight" }));
  // It keeps the greatest height that it has needed, so that the map holds still from step to step.
  new ResizeObserver(() => (note.style.minHeight = `${note.getBoundingClientRect().height}px`)).observe(note);
  const loosen = () => note.style.removeProperty("min-height");
  lab.on("scene", loosen);
  addEventListener("resize", loosen);

  trailMarks.add((plot, space, { step }) => {
    if (!lab.picture || !step.insight) return;
    const { scene, query } = lab.picture, { curvature, parts } = step.insight;
    if (curvature) drawCurvature(plot, space, step.here, curvature, scene.view);
    if (parts) drawParts(plot, space, step.here, parts, scene.view, hiddenBy(query));
  });

  lab.on("draw", ({ step: { insight } }) => {
    note.hidden = !insight;
    setText(note, [insight?.parts?.note, insight?.curvature?.note].filter(Boolean).join(" "));
  });
}
