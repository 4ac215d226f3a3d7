// Exact values on hover or tap.

import { make } from "../common/dom.js";

/** @import { Plot } from "./plot.js" */

const tooltip = document.body.appendChild(make("div", { className: "tooltip", hidden: true }));

/**
 * @param {string} content
 * @param {number} x in the viewport
 * @param {number} y
 */
export function showTooltip(content, x, y) {
  tooltip.textContent = content;
  tooltip.hidden = false;
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  tooltip.style.left = `${Math.max(4, Math.min(x - width / 2, document.documentElement.clientWidth - width - 4))}px`;
  tooltip.style.top = `${y - height - 14 > 0 ? y - height - 14 : y + 20}px`;
}

export function hideTooltip() {
  if (!tooltip.hidden) tooltip.hidden = true;
}

addEventListener("scroll", hideTooltip, true);
addEventListener("pointerdown", hideTooltip, true);
addEventListener("keydown", hideTooltip, true);

/** @param {Plot} plot */
export function attachTooltip(plot) {
  /** @param {MouseEvent} event */
  const point = (event) => {
    const [x, y] = plot.pointer(event), { heads, rows } = plot.readings();
    let nearest, least = 30;
    for (const { at, cells } of event.buttons ? [] : rows) {
      const distance = at ? Math.hypot(at[0] - x, at[1] - y) : Infinity;
      if (at && distance < least) [nearest, least] = [{ at, cells }, distance];
    }
    if (!nearest) return hideTooltip();
    const lines = nearest.cells.flatMap((cell, k) => (cell ? [`${heads[k]}: ${cell}`] : []));
    showTooltip(lines.join("\n"), event.clientX + nearest.at[0] - x, event.clientY + nearest.at[1] - y);
  };
  plot.element.addEventListener("pointermove", point);
  plot.element.addEventListener("click", point);
  plot.element.addEventListener("mouseleave", hideTooltip);
}
