// The network at this step: a line for each weight, and a small picture for each unit.

import { show } from "../chart/format.js";
import { textWidth } from "../chart/labels.js";
import { theme } from "../chart/theme.js";
import { wrapped } from "../chart/wrap.js";
import { text } from "../common/dom.js";
import { drawBeat } from "./beats.js";
import { linkAt, planOf } from "./places.js";
import { drawTiles } from "./tiles.js";
import { cutTo, tag } from "./words.js";

/** @import { Pen, Pixel } from "../chart/pen.js" */
/** @import { Painter, Stage } from "../chart/plot.js" */
/** @import { Network, Step } from "../chart/replies.js" */
/** @import { Link, Place, Plan } from "./places.js" */

/**
 * @typedef {object} Look
 * @property {number} beat 0 where a step is taken whole
 * @property {number} [swept] how far the beat's light has crossed the layers, from 0 to 1
 * @property {number} [chosen] the parameter to point out
 * @property {Pixel} [pointer]
 */

/** @type {Stage} */
export const diagramStage = { option: {}, bare: true };

/** Lines of one sign and about one width are drawn as one shape. */
const widths = 12;

/** The size of a parameter that looks half heavy. It is the same at every step, so that weights are seen to grow. */
const usualScale = 2.5;

/**
 * How heavy a parameter looks, from 0 to 1.
 * @param {number} value
 */
const heft = (value, scale = usualScale) => 1 - 1 / (1 + Math.abs(value) / scale);

/**
 * The usual scale, or a larger one where the lines into some layer would merge into a blot.
 * @param {Link[]} links
 * @param {number[]} params
 * @param {number} room for the hefts of one layer's lines
 */
function scaleFor(links, params, room) {
  const fits = (/** @type {number} */ scale) => {
    const taken = /** @type {number[]} */ ([]);
    return links.every(({ from, to: { layer } }, j) => !from || (taken[layer] = (taken[layer] ?? 0) + heft(params[j], scale)) <= room);
  };
  let low = usualScale, high = Number.MAX_VALUE;
  if (fits(low)) return low;
  while (high > 1.02 * low) {
    const middle = Math.sqrt(low) * Math.sqrt(high);
    if (fits(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/**
 * @param {Pen} pen
 * @param {Plan} plan
 * @param {number[]} params
 * @param {number} opacity
 */
function drawWeights(pen, { links, column, rect }, params, opacity) {
  const thickest = Math.max(3, Math.min(11, column / (13 * theme.weight), Math.min(...links.map(({ to }) => to.pitch)) / (5 * theme.weight)));
  const scale = scaleFor(links, params, (0.4 * rect.height) / (thickest * theme.weight));
  const bundles = Array.from({ length: 2 * widths }, () => /** @type {Link[]} */ ([]));
  // Among hundreds of lines the light ones fade, so that the heavy ones can be followed.
  const faintest = Math.min(0.35, 40 / links.length);
  links.forEach((link, j) => link.from && params[j] && bundles[2 * Math.min(widths - 1, Math.floor(heft(params[j], scale) * widths)) + Number(params[j] < 0)].push(link));
  pen.path({ stroke: theme.muted, opacity: 0.6 * opacity, dash: [2, 3] }, trace(links.filter((link, j) => link.from && !params[j])));
  bundles.forEach((bundle, k) => {
    const weight = (Math.floor(k / 2) + 0.5) / widths;
    if (bundle.length) pen.path({ stroke: k % 2 ? theme.negative : theme.positive, width: Math.max(0.6, weight * thickest), opacity: opacity * (faintest + (0.9 - faintest) * weight) }, trace(bundle));
  });
}

/** @param {Link[]} links */
function trace(links) {
  return (/** @type {import("../chart/pen.js").Tracer} */ path) => {
    for (const { start, end } of links) {
      path.moveTo(start[0], start[1]);
      path.lineTo(end[0], end[1]);
    }
  };
}

/**
 * @param {Pen} pen
 * @param {Plan} plan
 * @param {number[]} params
 */
function drawBiases(pen, { links }, params) {
  links.forEach(({ from, to, end }, j) => {
    const radius = Math.min(8, to.box.height / (4 * theme.weight)) * (0.25 + 0.75 * heft(params[j]));
    if (!from) pen.dots({ fill: params[j] ? theme[params[j] < 0 ? "negative" : "positive"] : theme.muted, stroke: theme.panel, width: radius / 1.5 }, radius, end);
  });
}

/**
 * @param {Pen} pen
 * @param {Place[]} places
 */
function crossOut(pen, places) {
  pen.lines({ stroke: theme.muted, width: 1.2 }, ...places.flatMap(({ box: { x, y, width, height } }) =>
    /** @type {Pixel[][]} */ ([[[x, y], [x + width, y + height]], [[x, y + height], [x + width, y]]])));
}

/**
 * Names a unit from below. With no room there it is named from the side, but among the lines only if it is singled out.
 * @param {Pen} pen
 * @param {Place} place
 * @param {number} column
 * @param {number} last the output's layer
 * @param {boolean} isSingled
 */
function nameUnit(pen, { unit: { symbol, title }, layer, box, lines, pitch }, column, last, isSingled) {
  const em = theme.size;
  if (lines) {
    // A word that is too long is cut short, not broken.
    const all = column > 4 * em ? wrapped(title.split(" ").map((word) => cutTo(word, column - 0.5 * em)).join(" "), column - 0.4 * em) : [symbol];
    const shown = all.length > lines ? [...all.slice(0, lines - 1), cutTo(all.slice(lines - 1).join(" "), column - 0.4 * em)] : all;
    pen.text(shown.join("\n"), [box.x + box.width / 2, box.y + box.height + 0.25 * em], { baseline: "top", colour: layer % last ? theme.muted : theme.ink });
  } else if (layer % last) {
    if (isSingled) tag(pen, symbol, [box.x + box.width + textWidth(symbol) / 2 + 0.4 * em, Math.max(0.6 * em, box.y)], theme.ink);
  } else if (pitch >= 0.95 * em || isSingled) {
    const room = (column - box.width) / 2 - 0.3 * em, shown = room > 3.5 * em ? cutTo(title, room) : symbol;
    if (textWidth(shown) <= room + 0.2 * em) pen.text(shown, [layer ? box.x + box.width + 0.25 * em : box.x - 0.25 * em, box.y + box.height / 2], { align: layer ? "left" : "right", colour: theme.ink });
  }
}

/**
 * @param {Pen} pen
 * @param {Link | undefined} link
 */
function pointOut(pen, link) {
  if (link?.from) pen.lines({ stroke: theme.ink, width: 2, dash: [5, 3] }, [link.start, link.end]);
  else if (link) pen.dots({ stroke: theme.ink, width: 2 }, 8, link.end);
}

/**
 * @param {Network} network
 * @param {Step} step
 * @param {Look} look
 * @returns {Painter}
 */
export function diagramPainter(network, step, look) {
  return (plot) => {
    const { pen } = plot, { params = [], off = [] } = step.wiring ?? {}, { words, layers } = network;
    const plan = planOf(network, plot.rect), { places, links } = plan, chosen = links[look.chosen ?? -1];
    const isLit = look.beat > 0 && !!chosen, hovered = look.pointer ? linkAt(plan, look.pointer) : -1;
    drawWeights(pen, plan, params, isLit ? 0.35 : 1);
    drawTiles(pen, network, step, places);
    pen.path({ stroke: theme.muted }, (path) => places.forEach(({ box }) => path.rect(box.x, box.y, box.width, box.height)));
    crossOut(pen, off.map((i) => places[layers[0].length + i]));
    drawBiases(pen, plan, params);
    const numbered = isLit ? drawBeat(pen, plan, step.flow, chosen, look) : [];
    const singled = [chosen, links[hovered]].flatMap((link) => [link?.from, link?.to]);
    for (const place of places) if (!place.lines || !numbered.includes(place)) nameUnit(pen, place, plan.column, layers.length - 1, singled.includes(place));
    if (!isLit) pointOut(pen, chosen);
    pointOut(pen, links[hovered]);
    return () => ({
      heads: [words["diagram.from"], words["diagram.to"], text("script.value")],
      rows: links.map(({ from, to }, j) => ({ at: j === hovered ? look.pointer : undefined, cells: [from?.unit.symbol ?? words["diagram.bias"], to.unit.symbol, show(params[j])] })),
    });
  };
}
