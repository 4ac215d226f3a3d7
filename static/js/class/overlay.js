// The whole class on one picture: every guess and every run on the map, and every α on the chart of rates.

import { stepScale } from "../chart/axes.js";
import { clipLine, inside } from "../chart/clip.js";
import { Plot } from "../chart/plot.js";
import { sweepPainter, zoneColour } from "../chart/sweep.js";
import { theme } from "../chart/theme.js";
import { text } from "../common/dom.js";
import { changed, encode, getJSON, retrying } from "../common/net.js";
import { lab } from "../lab/main.js";
import { queryOf } from "./stage.js";

/** @import { Pixel } from "../chart/pen.js" */
/** @import { Painter } from "../chart/plot.js" */
/** @import { Mark, Overlay, Question } from "./replies.js" */

/** Marks are drawn this many to a shape. Within one they do not darken where they cross, and a shape for each would be slow. */
const perShape = 20;
/** The share of a chart's height that a pile of dots may take. */
const pileRoom = 0.3;

/** @param {string | undefined} zone none for a guess */
function colourOf(zone) {
  return zone ? zoneColour(zone) : theme.validation;
}

/**
 * Marks of one colour, in bundles.
 * @param {Mark[]} marks
 */
function bundles(marks) {
  const size = marks.length > 100 ? perShape : 1;
  // Those that take the most ink lie underneath.
  const zones = new Set(["diverged", "oscillating", ...marks.map(({ zone }) => zone)]);
  return [...zones].flatMap((zone) => {
    const own = marks.filter((mark) => mark.zone === zone), count = Math.ceil(own.length / size);
    return Array.from({ length: count }, (_, i) => ({ colour: colourOf(zone), marks: own.filter((_mark, k) => k % count === i) }));
  });
}

/** @param {number} share */
function withinFrame(share) {
  return Math.max(0, Math.min(1, share));
}

/**
 * A phone's map can reach further than the projector's, so a tap beyond the frame is drawn on its edge.
 * @param {Plot} plot
 * @param {string} answer
 */
function tapped(plot, answer) {
  const [x, y] = answer.split(",").map(Number);
  return plot.pixel(plot.share(x, y).map(withinFrame));
}

/**
 * The foot of a pile on a slice, which stands on the curve.
 * @param {Plot} plot
 * @param {number[]} cut
 * @returns {(across: number) => number}
 */
function onCurve(plot, cut) {
  return (across) => withinFrame(plot.share(0, cut[Math.round(across * (cut.length - 1))])[1]);
}

/**
 * @param {Plot} plot
 * @param {Mark[]} marks
 */
function endsOf(plot, marks) {
  return marks.map(({ x = [], y = [] }) => plot.share(x[x.length - 1], y[y.length - 1])).filter(inside).map(plot.pixel);
}

/**
 * @param {Plot} plot
 * @param {Mark} mark
 */
function stretchesOf(plot, { zone, x = [], y = [] }) {
  const stretches = clipLine(x.map((across, i) => plot.share(across, y[i])));
  // A run that blows up would go on crossing the map, and paint out the others.
  return stretches.slice(0, zone === "diverged" ? 1 : undefined).map((stretch) => stretch.map(plot.pixel));
}

/**
 * @param {Plot} plot
 * @param {import("../chart/pen.js").Ink} ink
 * @param {Mark[]} marks
 */
function drawPaths(plot, ink, marks) {
  const stretches = marks.flatMap((mark) => stretchesOf(plot, mark));
  plot.pen.path(ink, (path) => {
    for (const stretch of stretches) stretch.forEach(([x, y], i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)));
  });
}

/**
 * Rings the part of the map that counts as near to where the step landed.
 * @param {Plot} plot
 * @param {number[]} landing
 * @param {number[]} near
 */
function drawNear(plot, landing, near) {
  const ink = { stroke: theme.converged, width: 2, dash: [6, 4] };
  if (near.length === 1) {
    for (const side of [-1, 1]) plot.curve(ink, [0, 1].map((up) => [plot.share(landing[0] + side * near[0], 0)[0], up]));
  } else {
    plot.curve(ink, Array.from({ length: 49 }, (_, i) => plot.share(landing[0] + near[0] * Math.cos((i * Math.PI) / 24), landing[1] + near[1] * Math.sin((i * Math.PI) / 24))));
  }
}

/**
 * @param {Plot} plot
 * @param {Pixel | undefined} at
 */
function markOwn(plot, at) {
  if (!at) return;
  plot.pen.dots({ fill: theme.ink, stroke: theme.panel, width: 4 }, 6, at);
  plot.pen.reserve(at, 8 * theme.weight);
  plot.pen.label(text("live.you"), at, theme.ink, plot.rect);
}

/**
 * Piles up a dot for each student, where an answer is one number. They close up if a pile would outgrow the chart.
 * @param {Plot} plot
 * @param {Mark[]} marks
 * @param {string} own
 * @param {(answer: number) => number} scale gives an answer's value on the axis across
 * @param {(across: number) => number} foot gives the share of the height at which a pile stands
 */
function pile(plot, marks, own, scale, foot) {
  const { width, height } = plot.rect, radius = marks.length > 60 ? 2.5 : 4, size = 2 * radius * theme.weight;
  /** @type {Map<number, number>} */
  const heights = new Map();
  /** @type {(answer: string) => number} */
  const columnOf = (answer) => Math.round((withinFrame(plot.share(scale(Number(answer)), 0)[0]) * width) / size);
  const piled = marks.map((mark) => {
    const column = columnOf(mark.answer), below = heights.get(column) ?? 0;
    heights.set(column, below + mark.count);
    return { mark, column, below };
  });
  const rise = Math.min(size, (pileRoom * height) / Math.max(1, ...heights.values()));
  /** @type {(column: number, level: number) => Pixel} */
  const place = (column, level) => {
    const across = withinFrame((column * size) / width), [x, y] = plot.pixel([across, foot(across)]);
    return [x, Math.max(plot.rect.y, y - size / 2 - level * rise)];
  };
  for (const { mark, column, below } of piled) {
    plot.pen.dots({ fill: colourOf(mark.zone), stroke: theme.panel }, radius, ...Array.from({ length: mark.count }, (_, i) => place(column, below + i)));
  }
  if (own) markOwn(plot, place(columnOf(own), piled.find(({ mark }) => mark.answer === own)?.below ?? 0));
}

/**
 * @param {Question} question
 * @param {Overlay | undefined} overlay
 * @param {string} own the reader's answer
 * @returns {(plot: Plot) => void}
 */
export function crowdOnMap({ kind, truth }, overlay, own) {
  const all = overlay?.marks ?? [], isCrowd = all.length > 100, ownRun = all.find(({ answer, x }) => answer === own && x);
  return (plot) => {
    const cut = lab.picture?.scene.maps[0].cut;
    for (const { colour, marks } of bundles(all)) {
      drawPaths(plot, { stroke: colour, width: isCrowd ? 0.7 : 1.5, opacity: isCrowd ? 0.3 : 0.7 }, marks);
      // The runs of a class of rates all start at one point, so there the dots are their ends.
      const places = kind === "alpha" ? endsOf(plot, marks) : cut ? [] : marks.map(({ answer }) => tapped(plot, answer));
      plot.pen.dots({ fill: colour, opacity: isCrowd ? 0.5 : 0.8 }, isCrowd ? 2.5 : 4.5, ...places);
    }
    if (truth?.landing && truth.near) drawNear(plot, truth.landing, truth.near);
    if (ownRun) {
      drawPaths(plot, { stroke: theme.panel, width: 6 }, [ownRun]);
      drawPaths(plot, { stroke: theme.ink, width: 2.5 }, [ownRun]);
    }
    if (kind === "alpha") markOwn(plot, ownRun && stretchesOf(plot, ownRun).at(-1)?.at(-1));
    else if (kind !== "fate" && cut) pile(plot, all, own, Number, onCurve(plot, cut));
    else if (kind !== "fate" && own) markOwn(plot, tapped(plot, own));
  };
}

/**
 * A class's runs of a network, on a loss chart with a linear axis.
 * @type {typeof crowdOnMap}
 */
export function crowdOnCurve(question, overlay, own) {
  return (plot) => {
    const marks = overlay?.marks.map((mark) => ({ ...mark, x: mark.x?.map(stepScale(plot.runs)) }));
    if (!overlay || !marks || lab.picture?.query.get("loss_axis") !== "linear") return;
    crowdOnMap(question, { ...overlay, marks }, own)(plot);
    const count = marks.reduce((sum, { y, count: students }) => sum + (y && plot.share(0, y[y.length - 1])[1] > 1 ? students : 0), 0);
    if (count) plot.pen.labelInCorner(text("live.above", { count }), theme.ink, plot.rect);
  };
}

/**
 * Leaves the top of a chart to the piles, which would otherwise seem to be measured by its upright axis.
 * @param {Painter} painter
 * @returns {Painter}
 */
function belowPiles(painter) {
  return (plot) => {
    const whole = plot.rect;
    plot.rect = { ...whole, y: whole.y + pileRoom * whole.height, height: (1 - pileRoom) * whole.height };
    const readings = painter(plot)();
    plot.rect = whole;
    return () => readings;
  };
}

/** The chart of every rate, with the class's own on it. */
export class SweepOfClass {
  #plot;
  /** @type {Overlay | undefined} */
  #shown;
  #fetching = new AbortController();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#plot = new Plot(element);
    element.hidden = true;
  }

  /**
   * @param {Question | undefined} question
   * @param {Overlay | undefined} overlay
   * @param {string} own
   */
  async show(question, overlay, own) {
    const wanted = question?.kind === "alpha" && question.truth ? overlay : undefined, plot = this.#plot;
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    this.#fetching.abort();
    plot.element.hidden = true;
    if (!wanted) return;
    const { signal } = (this.#fetching = new AbortController());
    const url = `lab/sweep?${encode(changed(queryOf(question?.link ?? ""), { hide: "", lang: document.documentElement.lang }))}`;
    const sweep = await retrying(() => getJSON(url, { signal }), signal, () => {}).catch(() => undefined); // the map has the runs all the same
    if (!sweep || !lab.picture) return;
    const { rates } = lab.picture.scene.slider;
    plot.element.hidden = false;
    plot.setStage({ option: sweep.option });
    plot.overlay = () => pile(plot, wanted.marks, own, Math.log10, () => 1 - pileRoom);
    plot.paint(belowPiles(sweepPainter(sweep, rates, Number(own) || rates[0] / 10)));
  }
}
