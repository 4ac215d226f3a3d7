// The little that the lab knows of networks before it meets one.

import { find, findAll, hit } from "../common/dom.js";
import { loadOnNeed } from "./on_need.js";

/** @import { Panel } from "../chart/panel.js" */
/** @import { Network } from "../chart/replies.js" */
/** @import { Lab } from "./lab.js" */

/** The names of a network's charts by step. */
const histories = findAll(".history > .plots").map(({ id }) => id);

/**
 * Offers for embedding only the parts that the scene has. A network starts with its diagram and its data in place of the map.
 * @param {Network | undefined} network
 * @param {boolean} isAnotherKind than the scene before
 */
function offerParts(network, isAnotherKind) {
  /** @type {Record<string, boolean>} */
  const offered = { network: !!network, weights: !network, views: !network?.sliced };
  for (const name of histories) offered[name] = !!network?.histories.includes(name);
  for (const box of /** @type {HTMLInputElement[]} */ (findAll("#embed-parts input"))) {
    const isOffered = offered[box.value] ?? true;
    box.parentElement?.toggleAttribute("hidden", !isOffered);
    if (isAnotherKind && ["network", "fit", "surface"].includes(box.value)) box.checked = !network === (box.value === "surface");
    box.checked &&= isOffered;
  }
}

/**
 * @param {Lab} lab
 * @param {{fit: Panel, surface: Panel}} panels It gains those of a network.
 */
export function awaitNetwork(lab, panels) {
  const root = find("#lab");

  // A button says what it sets, and quick presses must each find it brought up to date.
  root.addEventListener("click", (event) => {
    const id = hit(event, "[data-hidden]")?.id;
    if (id) lab.whenCurrent(() => {
      const button = document.getElementById(id), hidden = button?.dataset.hidden;
      if (hidden) lab.change({ ...Object.fromEntries((button.dataset.resets ?? "").split(" ").map((name) => [name, ""])), hidden });
    });
  });

  lab.on("scene", ({ scene: { network } }) => {
    offerParts(network, root.classList.contains("has-network") !== !!network);
    root.classList.toggle("has-network", !!network);
    find("#network-panel").classList.toggle("absent", !network);
    for (const name of histories) find(`#${name}-panel`).classList.toggle("absent", !network?.histories.includes(name));
  });
  loadOnNeed(lab, ({ scene }) => scene.network, () => import("../network/panels.js"), ({ connectNetwork }) => Object.assign(panels, connectNetwork(lab, panels, histories)));
}
