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

/** @type {string[]} The link's sights, which come forward wherever no other tab has been chosen. */
let sights = [];

/** The chart that a network offers first, under its loss. */
let underLoss = "";

/** The panes that need no tab, since a large screen shows them beside a network. A projector has room for one chart fewer. */
function seenAnyway() {
  if (!root.matches(".spread")) return [];
  return ["fit", "compare", "tools", ...("present" in document.documentElement.dataset ? [] : ["curve"])];
}

/** @param {typeof panes[0]} pane */
function isOffered({ name, panel }) {
  const isUnfolded = root.hasAttribute("data-whole") && !document.documentElement.hasAttribute("data-folded");
  if (name === "tools") return isUnfolded;
  // The chart of every rate waits until it is asked for, and its tab is one way to ask.
  if (name === "sweep" && (isUnfolded || root.matches(".hides-rates"))) return !root.matches(".hides-rates");
  return !panel.matches("[hidden], .absent");
}

/** Marks each panel's slot. Only small screens and networks heed the marks. */
function arrange() {
  const offered = panes.filter(isOffered), large = offered.find(({ name }) => name === wanted);
  setAttribute(root, "data-large", large?.name ?? "");
  root.classList.toggle("spread", !large && !!getComputedStyle(root).getPropertyValue("--spreads"));
  const upper = root.hasAttribute("data-single") || large ? undefined : offered[0];
  const seen = seenAnyway(), tabbed = offered.filter((pane) => (large ? pane.panel.querySelector("[data-enlarges]") : pane !== upper && !seen.includes(pane.name)));
  const liked = seen.length ? [chosen, ...sights, "curve", underLoss] : [chosen, ...sights, "fit"];
  const lower = large ?? liked.flatMap((name) => tabbed.filter((pane) => pane.name === name))[0] ?? tabbed[0];
  const showsSettings = !settings.hidden && !large && !seen.length && (chosen === "tools" || !lower);
  for (const pane of panes) {
    setAttribute(pane.panel, "data-place", pane === upper ? "upper" : pane === lower && !showsSettings ? "lower" : "");
    pane.panel.classList.toggle("enlarged", pane === large);
    pane.tab.hidden = tabbed.length < 2 || !tabbed.includes(pane);
    setAttribute(pane.tab, "aria-pressed", String(pane === lower));
  }
  setAttribute(root, "data-wide", String(!lower?.panel.matches(".curve, .history, .sliced")));
  setAttribute(settings, "data-place", showsSettings ? "lower" : "");
  for (const button of findAll("[data-enlarges]")) setAttribute(button, "aria-pressed", String(button.dataset.enlarges === large?.name));
}

/**
 * Brings a panel to the front on a small screen.
 * @param {string} name
 */
export function choosePane(name) {
  if (name !== "tools" || !seenAnyway().length) chosen = name;
  arrange();
}

/**
 * Tells that a panel has been opened or closed. One that is closed gives up the front, if it had it.
 * @param {string} name
 * @param {boolean} isOpen
 */
export function togglePane(name, isOpen) {
  choosePane(isOpen ? name : chosen === name ? "" : chosen);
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
  addEventListener("resize", arrange);
  let inBeats = false, isPresenting = false, isStale = true;
  lab.on("scene", ({ scene }) => ([underLoss, isStale] = [scene.network?.underLoss ?? "", true]));
  lab.on("draw", ({ query, beat }) => {
    const large = query.get("large") ?? "";
    sights = query.get("see")?.split(",") ?? [];
    if (!isStale && large === wanted && inBeats === beat > 0 && isPresenting === (query.get("present") === "1")) return;
    if (beat && !inBeats) chosen = "numbers";
    [wanted, inBeats, isPresenting, isStale] = [large, beat > 0, query.get("present") === "1", false];
    arrange();
  });
}
