// Basins: every start on the map, coloured by where its run ends.

import { inside } from "../chart/clip.js";
import { touches } from "../chart/drag.js";
import { washes } from "../chart/map.js";
import { theme, themeListeners } from "../chart/theme.js";
import { text } from "../common/dom.js";
import { seenBy } from "../lab/sights.js";
import { hiddenBy } from "../lab/spoilers.js";
import { irrelevant } from "../lab/sweep.js";
import { Feed } from "./feed.js";
import { addKey, colourOf, edgesOf, fillKey, keyInWords, nearest, paintCells } from "./paints.js";

/** @import { Plot } from "../chart/plot.js" */
/** @import { Basins } from "../chart/replies.js" */
/** @import { Lab } from "../lab/lab.js" */

/** @param {number[][]} window */
const written = (window) => window.flat().map((edge) => Number(edge.toPrecision(8))).join(",");

/**
 * The map's window, widened to cover a panel that shows more. It widens by tenths, so that a class's phones ask for the same few.
 * @param {number[][]} window
 * @param {number[][]} shown
 */
function covering(window, shown) {
  return window.map(([low, high], k) => {
    const extra = (Math.max(0, Math.min(4, Math.ceil((10 * (low - shown[k][0])) / (high - low) - 0.01))) / 10) * (high - low);
    return [low - extra, high + extra];
  });
}

/**
 * @param {Plot} plot
 * @param {Basins} basins
 */
function wash(plot, basins) {
  paintCells(plot.ground, basins, edgesOf(basins.across).map((x) => plot.at(x, 0)[0]), edgesOf(basins.up).map((y) => plot.at(0, y)[1]));
  // A minimum can lie in another's basin, so each wears its own colour.
  for (const { at: [x, y], paint } of basins.minima) {
    if (inside(plot.share(x, y))) plot.ground.dots({ fill: colourOf(paint), stroke: theme.ink, width: 2 }, basins.minima.length > 8 ? 3.5 : 7, plot.at(x, y));
  }
}

/**
 * @param {Lab} lab
 * @param {import("../chart/panel.js").Panel} panel
 */
export function connectBasins(lab, panel) {
  const { plot } = panel, key = addKey(panel.element, "basins");
  const canMove = () => !hiddenBy(lab.query).includes("drag");
  /** @type {Basins | undefined} */
  let drawn;
  const show = () => {
    fillKey(key, feed, canMove() ? text("map_script.click_start") : "");
    plot.element.classList.toggle("picks", !!feed.reply && canMove());
    plot.remark = [lab.picture?.scene.maps[0].scaled, feed.reply && keyInWords(feed.reply)].filter(Boolean).join(" ");
    if (drawn === feed.reply) return;
    drawn = feed.reply;
    plot.redrawGround();
    plot.repaint();
  };
  /** @type {Feed<Basins>} */
  const feed = new Feed(show);
  themeListeners.add(show);

  const follow = () => {
    if (!lab.picture) return;
    const { query, scene, store, frame } = lab.picture, [map] = scene.maps, hidden = hiddenBy(query);
    key.hidden = !seenBy(query).includes("basins") || !map?.bands;
    if (key.hidden || !plot.element.clientWidth) return feed.rest("");
    // A class that has picked its starts is shown them all, though the teacher's own run stays hidden.
    const isRevealed = document.documentElement.matches("[data-asks=start][data-phase=revealed]");
    if ((hidden.includes("future") && !isRevealed) || query.get("fog") === "1") return feed.rest(text("map_script.hidden"));
    // Only where a formula is typed does the start matter: its minima are looked for as far out as that.
    const start = query.has("formula") ? query.get("start") ?? "" : "";
    const settings = { ...irrelevant, start, axes: map.axes.join(","), hide: hidden.includes("minimum") ? "minimum" : "", window: written(covering(map.window, plot.window)) };
    feed.want(store.url("basins", { ...settings, alpha: frame.alpha }), store.url("basins", { ...settings, beta: "", start: "" }));
  };
  lab.on("draw", ({ scene: { maps: [map] } }) => {
    const isNew = map && !washes.has(map);
    // The ground is also drawn when the panel changes its shape, and with it the window.
    if (isNew) washes.set(map, (on) => {
      if (drawn) wash(on, drawn);
      queueMicrotask(follow);
    });
    const kept = drawn;
    follow();
    if (!isNew || !drawn || drawn !== kept) return;
    drawn = undefined;
    show();
  });

  let pressed = /** @type {[number, number]} */ ([0, 0]), isGrabbed = false;
  plot.element.addEventListener("pointerdown", (event) => {
    pressed = plot.pointer(event);
    isGrabbed = false;
  });
  lab.on("input", () => (isGrabbed ||= lab.isDragging));
  plot.element.addEventListener("click", (event) => {
    const pixel = plot.pointer(event), { picture } = lab, { x, y, width, height } = plot.rect;
    const isOnMap = inside([(pixel[0] - x) / width, (pixel[1] - y) / height]);
    if (!drawn || !picture || !canMove() || plot.overlay || isGrabbed || !isOnMap || !touches(pressed, pixel)) return;
    // The start goes to the very point that was run for the cell: at a basin's edge the least difference counts.
    const { axes, window } = picture.scene.maps[0], values = plot.valuesAt(pixel), start = [0, 0];
    [drawn.across, drawn.up].forEach((middles, k) => (start[axes[k]] = middles[nearest(middles, values[k])]));
    lab.change({ start: start.join(","), window: lab.query.get("window") ?? written(window) });
  });
}
