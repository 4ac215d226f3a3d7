// A network has more tabs than a phone has room for, so their row scrolls.

import { find } from "../common/dom.js";

/** Keeps the chosen tab in sight, and marks the row while it has more to its right. */
export function connectTabs() {
  const row = find("#tabs"), tools = find('[data-pane="tools"]', row);
  const mark = () => row.classList.toggle("goes-on", row.scrollLeft + row.clientWidth < row.scrollWidth - 2);
  const follow = () => {
    const chosen = row.querySelector('[aria-pressed="true"]')?.getBoundingClientRect(), { left, right } = row.getBoundingClientRect();
    // The tab of the tools stays at the right end, over the others.
    if (chosen && tools.ariaPressed !== "true") row.scrollLeft += Math.min(0, chosen.left - left) + Math.max(0, chosen.right - right + 1.5 * tools.offsetWidth);
    mark();
  };
  row.addEventListener("scroll", mark);
  new ResizeObserver(follow).observe(row);
  new MutationObserver(follow).observe(row, { subtree: true, attributeFilter: ["aria-pressed", "hidden"] });
}
