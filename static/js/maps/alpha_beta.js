// The α–β map: where runs converge, and how soon.

import { inside } from "../chart/clip.js";
import { exact, roundValues, show } from "../chart/format.js";
import { theme } from "../chart/theme.js";
import { text } from "../common/dom.js";
import { hiddenBy } from "../lab/spoilers.js";
import { edgesOf, keyInWords, nearest, paintCells } from "./paints.js";
import { openSight } from "./sight_panel.js";

/** @import { Painter, Plot, Readings, Stage } from "../chart/plot.js" */
/** @import { AlphaBeta } from "../chart/replies.js" */
/** @import { Lab } from "../lab/lab.js" */

/** @type {Record<string, number[]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {AlphaBeta} map */
const scaleOf = ({ log }) => (log ? Math.log10 : Number);

/** @param {AlphaBeta} map */
const windowOf = (map) => [map.rates.map(scaleOf(map)), [-0.01, 1]];

/** @type {(map: AlphaBeta, query: URLSearchParams) => number} The map is asked for without a β, so it knows the default. */
const betaOf = (map, query) => Number(query.get("beta") ?? map.beta);

/**
 * @param {AlphaBeta} map
 * @returns {Stage}
 */
function stage(map) {
  const ground = (/** @type {Plot} */ plot) => {
    plot.window = windowOf(map);
    const xs = edgesOf(map.across.map(scaleOf(map))).map((x) => plot.at(x, 0)[0]), ys = edgesOf(map.up).map((y) => plot.at(0, y)[1]);
    paintCells(plot.ground, map, xs, [...ys.slice(0, -1), plot.rect.y]);
  };
  return { option: map.option, ground };
}

/**
 * @param {Plot} plot
 * @param {AlphaBeta} map
 * @returns {Readings}
 */
function readings(plot, map) {
  const { across, up, paints, steps, fates } = map, alphas = across.map(exact), betas = up.map(String), scale = scaleOf(map);
  const rows = steps.map((count, cell) => {
    const column = cell % across.length, row = Math.floor(cell / across.length);
    return { at: plot.at(scale(across[column]), up[row]), cells: [alphas[column], betas[row], fates[paints[cell]], count < 0 ? "" : String(count)] };
  });
  return { heads: ["α", "β", text("script.fate"), text("script.steps_needed")], rows };
}

/**
 * @param {AlphaBeta} map
 * @param {import("../lab/lab.js").Picture} picture
 * @returns {Painter}
 */
function painter(map, { frame: { alpha }, query }) {
  const { across, up, limits, fastest } = map, scale = scaleOf(map), beta = betaOf(map, query);
  return (plot) => {
    const { pen, rect } = plot, [[low, high]] = (plot.window = windowOf(map)), room = rect.width / (5 * theme.size);
    plot.remark = keyInWords(map);
    plot.ticks(0, roundValues(low, high, Math.min(7, room), map.log ? 1 : 0).map((value) => [value, show(map.log ? 10 ** value : value)]));
    plot.ticks(1, (plot.isSmall ? [0, 0.5, 0.9] : [0, 0.25, 0.5, 0.75, 0.9]).map((value) => [value, String(value)]));
    const here = plot.share(scale(alpha), beta), mark = plot.pixel(here.map((share) => Math.max(0, Math.min(1, share))));
    if (limits) {
      const edge = limits.map((limit, row) => plot.share(limit, up[row]));
      plot.curve({ stroke: theme.ink, width: 1.4, dash: [5, 4] }, edge);
      pen.label(map.limitLabel, plot.pixel(edge[Math.floor(edge.length / 6)]), theme.ink, rect);
    }
    // A pair beyond the map is a hollow dot on its edge.
    pen.dots(inside(here) ? { fill: theme.run, stroke: theme.panel, width: 4 } : { fill: theme.panel, stroke: theme.run, width: 4 }, 5.5, mark);
    pen.reserve(mark, 8 * theme.weight);
    // On a narrow map words would cover the cells, and the sliders and the key say the same.
    const hasRoom = room > 5;
    if (hasRoom) pen.label(`α = ${show(alpha)}, β = ${show(beta)}`, mark, theme.run, rect);
    if (fastest >= 0 && !hiddenBy(query).includes("minimum")) {
      const best = plot.at(scale(across[fastest % across.length]), up[Math.floor(fastest / across.length)]);
      pen.dots({ fill: theme.panel, stroke: theme.ink, width: 2.5 }, 3, best);
      pen.reserve(best, 5 * theme.weight);
      if (hasRoom) pen.label(map.fastestLabel, best, theme.ink, rect);
    }
    /** @type {Readings | undefined} The pointer asks at every move. */
    let kept;
    return () => (kept ??= readings(plot, map));
  };
}

/** @param {Lab} lab */
export function connectAlphaBeta(lab) {
  const { panel, feed } = openSight(lab, { name: "alpha-beta", free: { beta: "" }, hint: text("map_script.click_pair"), stage, painter, key: (map) => map });
  const { plot } = panel;
  /** @type {(map: AlphaBeta, across: number, up: number, move?: number[]) => import("../common/net.js").Changes} */
  const pairNear = (map, across, up, move = [0, 0]) => {
    const [column, row] = [nearest(map.across.map(scaleOf(map)), across) + move[0], nearest(map.up, up) + move[1]];
    return { alpha: map.across[column] ?? map.across[column - move[0]], beta: map.up[row] ?? map.up[row - move[1]] };
  };
  plot.element.addEventListener("click", (event) => {
    const [across, up] = plot.valuesAt(plot.pointer(event));
    if (feed.reply) lab.change(pairNear(feed.reply, across, up));
  });

  plot.element.tabIndex = 0;
  plot.element.addEventListener("keydown", (event) => {
    const map = feed.reply, move = arrows[event.key];
    if (!map || !move || !lab.picture || event.altKey || event.metaKey) return;
    event.preventDefault();
    lab.drag(pairNear(map, scaleOf(map)(Number(lab.query.get("alpha") ?? lab.picture.frame.alpha)), betaOf(map, lab.query), move));
  });
  for (const ending of ["keyup", "blur"]) plot.element.addEventListener(ending, () => lab.isDragging && lab.release());
  return panel;
}
