// The charts that take work of their own, and so are fetched apart from the frames.

import { mapStage } from "../chart/map.js";
import { theme } from "../chart/theme.js";
import { wrapped } from "../chart/wrap.js";
import { getJSON } from "../common/net.js";
import { historyPainter } from "./history.js";
import { pathMapPainter } from "./path_map.js";

/** @import { Painter, Stage } from "../chart/plot.js" */
/** @import { History, PathMap } from "../chart/replies.js" */
/** @import { Shown } from "../chart/trail.js" */
/** @import { Picture } from "../lab/lab.js" */

/** @typedef {{stage: Stage, painter: (runs: Shown[]) => Painter, note?: string}} Chart */

/** @typedef {{urls: string[], chart: (replies: any[]) => Chart}} Order What a chart needs of the server, and what is made of that. */

/**
 * @param {string} words
 * @returns {Chart}
 */
export function saying(words) {
  /** @type {Painter} */
  const painter = ({ pen, rect }) => {
    pen.text(wrapped(words, rect.width - 2 * theme.size).join("\n"), [rect.width / 2, rect.height / 2]);
    return () => ({ heads: [], rows: [] });
  };
  return { stage: { option: {}, bare: true }, painter: () => painter, note: "" };
}

/**
 * The panels of a scene whose charts are fetched.
 * @param {Picture["scene"]} scene
 */
export function fetchedIn({ network }) {
  return [...(network?.histories ?? []), ...(network?.sliced ? ["surface"] : [])];
}

/**
 * @param {string} name of the panel
 * @param {Picture} picture
 * @param {boolean} [isWhole] whether the runs are shown to their ends, whatever the picture hides
 * @returns {Order}
 */
export function orderFor(name, { store, scene, query, runs, pins }, isWhole = false) {
  const alpha = query.get("alpha") ?? "", numbers = runs.map((run) => pins.indexOf(run) + 1);
  if (name === "surface") {
    // A run whose end is hidden has no zone.
    if (!isWhole && runs.some(({ frame }) => !frame.zone)) return { urls: [], chart: () => saying(scene.network?.words["plane.waits"] ?? "") };
    return {
      urls: [store.url("network/surface", { alpha, param: "", row: "" })],
      chart: (/** @type {PathMap[]} */ [{ map, paths, note }]) =>
        map ? { stage: mapStage(map), painter: (shown) => pathMapPainter(map, shown, numbers.map((i) => paths[i])), note } : saying(note),
    };
  }
  // A page that has been sent only part of a run asks for no more of it here.
  const sent = [store.run(query), ...store.pins].map((run) => run?.frame.path.steps.at(-1) ?? 0);
  return {
    urls: numbers.map((run) => store.url(`network/${name}`, { alpha: run ? "" : alpha, run, until: sent[run], param: "", row: "" })),
    chart: (/** @type {History[]} */ histories) => ({ stage: { option: histories[histories.length - 1].option }, painter: (shown) => historyPainter(name, shown, histories) }),
  };
}

/** @type {Map<string, unknown>} A reply depends on nothing but its address. */
export const replies = new Map();

/**
 * It fails as getJSON does.
 * @param {Order} order
 * @param {AbortSignal} signal
 */
export async function fetchChart({ urls, chart }, signal) {
  const bodies = await Promise.all(urls.map((url) => replies.get(url) ?? getJSON(url, { signal })));
  if (replies.size > 400) replies.clear();
  urls.forEach((url, i) => replies.set(url, bodies[i]));
  return chart(bodies);
}
