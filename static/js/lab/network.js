// The little that the lab knows of networks before it meets one.

import { find, findAll, hit } from "../common/dom.js";

/** @import { Panel } from "../chart/panel.js" */
/** @import { Lab } from "./lab.js" */

/**
 * @param {Lab} lab
 * @param {{fit: Panel, surface: Panel}} panels It gains those of a network.
 */
export function awaitNetwork(lab, panels) {
  const root = find("#lab");
  /** @type {Promise<unknown> | undefined} */
  let loading;

  // A button says what it sets, and quick presses must each find it brought up to date.
  root.addEventListener("click", (event) => {
    const id = hit(event, "[data-hidden]")?.id;
    if (id) lab.whenCurrent(() => {
      const button = document.getElementById(id), hidden = button?.dataset.hidden;
      if (hidden) lab.change({ ...Object.fromEntries((button.dataset.resets ?? "").split(" ").map((name) => [name, ""])), hidden });
    });
  });

  lab.on("scene", ({ scene: { network } }) => {
    root.classList.toggle("has-network", !!network);
    for (const plots of findAll("#network, #accuracies, #gradients, #sharpness")) {
      plots.parentElement?.classList.toggle("absent", !network || (plots.id !== "network" && !network.histories.includes(plots.id)));
    }
    if (network) loading ??= import("../network/panels.js").then(({ connectNetwork }) => Object.assign(panels, connectNetwork(lab, panels)));
  });
}
