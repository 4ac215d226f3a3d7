// Drawing on a chart without ECharts' setOption, which is ten times too slow for a slider.

import { around, distance, inCorners, nearestIn, Room, textWidth } from "./labels.js";
import { shapeOf, shapesOf } from "./layer.js";
import { theme } from "./theme.js";
import { wrapped } from "./wrap.js";

/** @import { PathMark, PixelMark, TextMark } from "./layer.js" */

/** @typedef {[number, number]} Pixel */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect */
/** @typedef {Pick<CanvasRenderingContext2D, "moveTo" | "lineTo" | "arc" | "rect" | "closePath">} Tracer */
/** @typedef {(path: Tracer) => void} Trace */
/** @typedef {{stroke?: string, fill?: string, width?: number, opacity?: number, dash?: number[]}} Ink */
/** @typedef {Partial<Omit<TextMark, "content" | "x" | "y">> & {isLabel?: boolean}} Lettering */

/** Notes the marks of one layer, from scratch each time. */
export class Pen {
  /** @type {(PathMark | PixelMark)[]} */
  paths = [];
  /** @type {TextMark[]} */
  texts = [];
  /** @type {TextMark[]} Even the ground's labels lie above every path. */
  labels = [];
  /** @type {Trace | undefined} Nothing shows outside it. */
  clip;
  #room = new Room();
  /** @type {Pixel[]} A label beside one of these is read as its name. */
  #marks = [];
  /** @type {(() => void)[]} Labels are placed last, when everything that they must keep clear of has been drawn. */
  #unplaced = [];
  #z;

  /** @param {number} z where its shapes lie, against the axes and data points */
  constructor(z) {
    this.#z = z;
  }

  /**
   * @param {() => void} drawing
   * @param {Pen} [under] a layer whose labels must stay clear
   */
  redraw(drawing, under) {
    [this.paths, this.texts, this.labels, this.#marks] = [[], [], [], []];
    this.#room.reset(under && under.#room);
    drawing();
    for (const place of this.#unplaced.splice(0)) place();
  }

  /** The marks as ECharts shapes. */
  get group() {
    const group = new echarts.graphic.Group();
    for (const shape of [...shapesOf(this.paths, this.texts, this.#z), ...shapesOf([], this.labels, 9)]) group.add(shape);
    if (this.clip) group.setClipPath(shapeOf(this.clip));
    return group;
  }

  /**
   * @param {Ink} ink
   * @param {Trace} trace
   */
  path({ stroke, fill, width = 1, opacity = 1, dash = [] }, trace) {
    this.paths.push({ trace, stroke, fill, opacity, width: width * theme.weight, dash: dash.map((length) => length * theme.weight) });
  }

  /** @param {PixelMark} mark */
  pixels(mark) {
    this.paths.push(mark);
  }

  /**
   * @param {Ink} ink
   * @param {...Pixel[]} lines
   */
  lines(ink, ...lines) {
    if (!ink.fill && (ink.width ?? 1) > 1.2) for (const line of lines) this.#room.cross(line);
    this.path(ink, (path) => {
      for (const line of lines) {
        line.forEach((pixel, i) => (i ? path.lineTo(pixel[0], pixel[1]) : path.moveTo(pixel[0], pixel[1])));
        if (ink.fill) path.closePath();
      }
    });
  }

  /**
   * @param {Ink} ink
   * @param {number} radius
   * @param {...Pixel} centres
   */
  dots(ink, radius, ...centres) {
    this.path(ink, (path) => circles(path, radius * theme.weight, centres));
  }

  /**
   * @param {string} colour
   * @param {Pixel} from
   * @param {Pixel} to
   * @param {number} [width]
   */
  arrow(colour, from, to, width = 2) {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const size = (4 + 2.5 * width) * theme.weight;
    /** @type {(turn: number, length: number) => Pixel} */
    const back = (turn, length) => [to[0] - length * Math.cos(angle + turn), to[1] - length * Math.sin(angle + turn)];
    this.lines({ stroke: colour, width }, [from, back(0, size * 0.7)]);
    this.lines({ fill: colour }, [to, back(0.45, size), back(-0.45, size)]);
  }

  /**
   * @param {string} content
   * @param {Pixel} at
   * @param {Lettering} [lettering]
   */
  text(content, [x, y], { colour = theme.muted, align = "center", baseline = "middle", bold = false, halo = true, isLabel = false, rotation = 0 } = {}) {
    (isLabel ? this.labels : this.texts).push({ content, x, y, colour, align, baseline, bold, halo, rotation });
  }

  /**
   * Keeps labels off a mark.
   * @param {Pixel} centre
   * @param {number} radius
   */
  reserve([x, y], radius) {
    this.#marks.push([x, y]);
    this.reserveBox({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });
  }

  /** @param {Rect} box */
  reserveBox(box) {
    this.#room.take(box);
  }

  /**
   * Names a mark, from the nearest side that is free and within the bounds.
   * @param {string} content
   * @param {Pixel} at
   * @param {string} colour
   * @param {Rect} bounds
   * @param {object} [options]
   * @param {boolean} [options.isSpare] then it is left out where it would cover another
   * @param {boolean} [options.isLed] then a solid line always leads to the mark
   */
  label(content, at, colour, bounds, { isSpare = false, isLed = false } = {}) {
    if (textWidth(content) > 0.55 * bounds.width) content = content.replaceAll(", ", "\n");
    const leader = isLed ? { width: 1.25 } : { width: 0.8, dash: [2, 2] };
    this.#unplaced.push(() => {
      /** @type {(box: Rect, mark: Pixel) => number} */
      const gap = (box, mark) => distance(nearestIn(box, mark), mark);
      const misleads = (/** @type {Rect} */ box) => this.#marks.some((mark) => gap(box, mark) < gap(box, at) - 0.3 * theme.size);
      const box = this.#room.place(content, around(at, isLed), bounds, misleads);
      if (isSpare && this.#room.isTaken(box)) return;
      // A label that had to stand off, or beside another mark, points back at its own.
      if (isLed || gap(box, at) > 1.3 * theme.size || misleads(box)) this.lines({ stroke: colour, ...leader }, [at, nearestIn(box, at)]);
      this.#write(content, box, colour);
    });
  }

  /**
   * Writes a remark in the emptiest corner.
   * @param {string} content
   * @param {string} colour
   * @param {Rect} bounds
   */
  labelInCorner(content, colour, bounds) {
    content = content.split("\n").flatMap((line) => wrapped(line, bounds.width - 6)).join("\n");
    this.#unplaced.push(() => this.#write(content, this.#room.place(content, inCorners(bounds), bounds), colour));
  }

  /**
   * @param {string} content
   * @param {Rect} box
   * @param {string} colour
   */
  #write(content, box, colour) {
    const { x, y, width, height } = box;
    this.#room.fill(box);
    this.text(content, [x + width / 2, y + height / 2], { colour, bold: true, isLabel: true });
  }
}

/**
 * @param {Tracer} path
 * @param {number} radius
 * @param {Pixel[]} centres
 */
export function circles(path, radius, centres) {
  for (const [x, y] of centres) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
}
