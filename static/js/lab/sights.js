// The buttons for the pictures of why an optimiser works. Their code is loaded on first need.

import { find, findAll, hit, setAttribute } from "../common/dom.js";
import { loadOnNeed } from "./on_need.js";

/** @import { Changes } from "../common/net.js" */
/** @import { Lab, Picture } from "./lab.js" */

/** These are drawn on the map, and the others in a panel that has room for one. */
const onMap = ["step", "curvature", "basins"];

/**
 * The sights that the link asks for and the experiment offers.
 * @param {URLSearchParams} query
 */
export function seenBy(query) {
  return query.get("see")?.split(",").filter((sight) => document.getElementById(`see-${sight}`)) ?? [];
}

/**
 * @param {Picture} picture
 * @param {string} sight
 * @returns {Changes}
 */
function toggling({ query, at, frame }, sight) {
  const seen = seenBy(query), large = query.get("large") ?? "";
  if (seen.includes(sight)) return { see: seen.filter((other) => other !== sight).join(","), large: large === sight ? "" : large };
  if (!onMap.includes(sight)) return { see: [...seen.filter((other) => onMap.includes(other)), sight].join(","), large: large && sight };
  // The last step has no move, and the first ones have little to carry.
  const needsMove = sight === "step" && at >= frame.last;
  return { see: [...seen, sight].join(","), view: "", large: large && "surface", ...(needsMove && { at: Math.max(0, Math.min(2, frame.last - 1)) }) };
}

/**
 * @param {Lab} lab
 * @param {{surface: import("../chart/panel.js").Panel}} panels
 */
export function connectSights(lab, panels) {
  const showsManyRuns = (/** @type {Picture} */ { query }) => seenBy(query).some((sight) => ["basins", "alpha-beta", "range"].includes(sight));
  loadOnNeed(lab, showsManyRuns, () => import("../maps/maps.js"), ({ connectMaps }) => connectMaps(lab, panels));
  loadOnNeed(lab, ({ step }) => step.insight, () => import("../insight/insight.js"), ({ connectInsight }) => connectInsight(lab));

  const group = find("#sights");
  group.addEventListener("click", (event) => {
    const sight = hit(event, "[data-sight]")?.dataset.sight;
    if (sight) lab.whenCurrent((picture) => lab.change(toggling(picture, sight)));
  });
  /** @type {string | null | undefined} */
  let marked;
  lab.on("scene", () => (marked = undefined));
  lab.on("draw", ({ query }) => {
    if (marked === query.get("see")) return;
    marked = query.get("see");
    for (const button of findAll("button", group)) setAttribute(button, "aria-pressed", String(seenBy(query).includes(button.dataset.sight ?? "")));
  });
}
