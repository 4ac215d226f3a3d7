// Which panels are seen where they do not all fit: one enlarged, or on a small screen one above and a choice of one below.

import { find, findAll, hit, setAttribute } from "../common/dom.js";

/** @import { Lab } from "./lab.js" */

const root = find("#lab"), settings = find("#settings");

const panes = findAll("#tabs button").flatMap((tab) => {
  const name = tab.dataset.pane ?? "", panel = document.getElementById(`${name}-panel`) ?? document.getElementById(name === "tools" ? "toolbar" : name);
  return panel ? [{ name, tab, panel }] : [];
});

/** The tab last chosen, and the panel that the link wants large. Either may be missing from this scene. */
let chosen = "", wanted = "";

/** @param {typeof panes[0]} pane */
function isOffered({ name, panel }) {
  const isUnfolded = root.hasAttribute("data-whole") && !document.documentElement.hasAttribute("data-folded");
  if (name === "tools") return isUnfolded;
  // The chart of every rate waits until it is asked for, and its tab is one way to ask.
  if (name === "sweep" && (isUnfolded || root.matches(".hides-rates"))) return !root.matches(".hides-rates");
  return !panel.matches("[hidden], .absent");
}

/** Marks each panel's slot. Only the style sheet of small screens heeds the marks. */
function arrange() {
  const offered = panes.filter(isOffered), large = offered.find(({ name }) => name === wanted);
  setAttribute(root, "data-large", large?.name ?? "");
  const upper = root.hasAttribute("data-single") || large ? undefined : offered[0];
  const tabbed = offered.filter((pane) => (large ? pane.panel.querySelector("[data-enlarges]") : pane !== upper));
  const lower = large ?? tabbed.find(({ name }) => name === chosen) ?? tabbed.find(({ name }) => name === "fit") ?? tabbed[0];
  const showsSettings = !settings.hidden && !large && (chosen === "tools" || !lower);
  for (const pane of panes) {
    setAttribute(pane.panel, "data-place", pane === upper ? "upper" : pane === lower && !showsSettings ? "lower" : "");
    pane.panel.classList.toggle("enlarged", pane === large);
    pane.tab.hidden = tabbed.length < 2 || !tabbed.includes(pane);
    setAttribute(pane.tab, "aria-pressed", String(pane === lower));
  }
  setAttribute(settings, "data-place", showsSettings ? "lower" : "");
  for (const button of findAll("[data-enlarges]")) setAttribute(button, "aria-pressed", String(button.dataset.enlarges === large?.name));
}

/**
 * Brings a panel to the front on a small screen.
 * @param {string} name
 */
export function choosePane(name) {
  chosen = name;
  arrange();
}

/** @param {Lab} lab */
export function connectPanes(lab) {
  root.addEventListener("click", (event) => {
    const pane = hit(event, "[data-pane]")?.dataset.pane, enlarges = hit(event, "[data-enlarges]"), notes = hit(event, "[data-notes]");
    // The settings lie over the tools, and the tab of the tools is the way back.
    if (pane === "tools" && chosen === pane && !settings.hidden) find("#settings-toggle").click();
    if (pane === "sweep" && find("#sweep-panel").hidden) find("#sweep-toggle").click();
    if (pane) choosePane(pane);
    if (pane && root.dataset.large) lab.change({ large: pane });
    if (enlarges) lab.change({ large: enlarges.ariaPressed === "true" ? "" : enlarges.dataset.enlarges ?? "" });
    if (notes) notes.ariaExpanded = String(notes.ariaExpanded !== "true");
  });
  let inBeats = false, isStale = true;
  lab.on("scene", () => (isStale = true));
  lab.on("draw", ({ query, beat }) => {
    const large = query.get("large") ?? "";
    if (!isStale && large === wanted && inBeats === beat > 0) return;
    if (beat && !inBeats) chosen = "numbers";
    [wanted, inBeats, isStale] = [large, beat > 0, false];
    arrange();
  });
}
