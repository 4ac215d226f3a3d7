// A panel that the see setting opens, with a picture that tells which rates work.

import { Panel } from "../chart/panel.js";
import { themeListeners } from "../chart/theme.js";
import { text } from "../common/dom.js";
import { togglePane } from "../lab/panes.js";
import { seenBy } from "../lab/sights.js";
import { hiddenBy } from "../lab/spoilers.js";
import { irrelevant } from "../lab/sweep.js";
import { Feed } from "./feed.js";
import { addKey, fillKey } from "./paints.js";

/** @import { Painter, Stage } from "../chart/plot.js" */
/** @import { Cells } from "../chart/replies.js" */
/** @import { Lab, Picture } from "../lab/lab.js" */

/**
 * @template Reply
 * @typedef {object} Sight
 * @property {string} name of the sight, its panel and its route
 * @property {import("../common/net.js").Changes} free the settings that the picture does not depend on
 * @property {string} hint
 * @property {(reply: Reply) => Stage} stage
 * @property {(reply: Reply, picture: Picture) => Painter} painter
 * @property {(reply: Reply) => Pick<Cells, "caption" | "key">} key
 */

/**
 * @template {object} Reply
 * @param {Lab} lab
 * @param {Sight<Reply>} sight
 */
export function openSight(lab, { name, free, hint, stage, painter, key }) {
  const panel = new Panel(name), { plot, element } = panel, keyElement = addKey(element, name);
  /** @type {Reply | undefined} */
  let staged;
  const paint = () => staged && lab.picture && plot.paint(painter(staged, lab.picture));
  const show = () => {
    const { reply, excuse, isBusy } = feed;
    fillKey(keyElement, { reply: reply && key(reply), excuse, isBusy }, hint);
    plot.element.style.visibility = reply ? "" : "hidden";
    if (staged === reply) return;
    staged = reply;
    plot.setStage(reply && stage(reply));
    if (!reply) plot.readings = () => ({ heads: [], rows: [] });
    paint();
  };
  /** @type {Feed<Reply>} */
  const feed = new Feed(show);
  themeListeners.add(show);
  plot.element.classList.add("picks");

  lab.on("draw", ({ query, store }) => {
    const isSeen = seenBy(query).includes(name);
    if (element.hidden === isSeen) {
      element.hidden = !isSeen;
      togglePane(name, isSeen);
    }
    if (!isSeen) return feed.rest("");
    if (hiddenBy(query).some((spoiler) => spoiler === "future" || spoiler === "zones")) return feed.rest(text("map_script.hidden"));
    // The rates tried depend on β, so they wait for its own scene.
    if (store.isBorrowed && !("beta" in free)) return feed.rest(text("map_script.working"));
    feed.want(store.url(name, { ...irrelevant, ...free }));
    paint();
  });
  return { panel, feed };
}
