// Showing a pen's marks: on a canvas of their own, or as ECharts shapes for SVG.

import { make } from "../common/dom.js";
import { theme } from "./theme.js";

/** @import { Trace } from "./pen.js" */

/** @typedef {{trace: Trace, stroke?: string, fill?: string, width: number, opacity: number, dash: number[]}} PathMark */
/** @typedef {{draw: (context: CanvasRenderingContext2D) => void, asPaths: () => PathMark[]}} PixelMark A canvas takes its pixels, and an SVG its paths. */
/** @typedef {{content: string, x: number, y: number, colour: string, align: CanvasTextAlign, baseline: "top" | "middle", bold: boolean, halo: boolean, rotation: number}} TextMark */

export class Layer {
  canvas = make("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** Setting a font costs more than writing in it. */
  #font = "";

  /**
   * @param {{width: number, height: number}} size
   * @param {number} ratio of the canvas's pixels to the page's
   */
  resize({ width, height }, ratio) {
    Object.assign(this.canvas, { width: width * ratio, height: height * ratio });
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.#context.scale(ratio, ratio);
    Object.assign(this.#context, { lineJoin: "round", textBaseline: "middle" });
    this.#font = "";
  }

  clear() {
    // Told that all of it goes, the browser need not keep the old pixels.
    this.#context.save();
    this.#context.resetTransform();
    this.#context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    this.#context.restore();
  }

  /**
   * @param {(PathMark | PixelMark)[]} paths
   * @param {TextMark[]} texts
   * @param {Trace[]} [clips]
   */
  draw(paths, texts, clips = []) {
    const context = this.#context;
    if (clips.length) context.save();
    for (const trace of clips) {
      context.beginPath();
      trace(context);
      context.clip();
    }
    for (const mark of paths) {
      context.globalAlpha = "trace" in mark ? mark.opacity : 1;
      if ("trace" in mark) this.#drawPath(mark);
      else mark.draw(context);
    }
    context.globalAlpha = 1;
    for (const mark of texts) this.#drawText(mark);
    if (!clips.length) return;
    context.restore();
    this.#font = "";
  }

  /** @param {PathMark} mark */
  #drawPath({ trace, stroke, fill, width, dash }) {
    const context = this.#context;
    context.beginPath();
    trace(context);
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      if (dash.length) context.setLineDash(dash);
      context.stroke();
      if (dash.length) context.setLineDash([]);
    }
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
  }

  /** @param {TextMark} mark */
  #drawText({ content, x, y, colour, align, baseline, bold, halo, rotation }) {
    const context = this.#context, font = `${bold ? 600 : 400} ${theme.size}px ${theme.font}`;
    if (font !== this.#font) context.font = this.#font = font;
    if (rotation) {
      context.save();
      context.translate(x, y);
      context.rotate(-rotation);
      [x, y] = [0, 0];
    }
    context.textAlign = align;
    context.fillStyle = colour;
    if (halo) Object.assign(context, { strokeStyle: theme.panel, lineWidth: 3 * theme.weight });
    const lines = content.split("\n"), first = baseline === "top" ? 0.5 : (1 - lines.length) / 2;
    lines.forEach((line, i) => {
      const middle = y + (first + i) * 1.2 * theme.size;
      if (halo) context.strokeText(line, x, middle);
      context.fillText(line, x, middle);
    });
    if (rotation) context.restore();
  }
}

/** @param {Trace} trace */
export function shapeOf(trace) {
  return new echarts.graphic.Path({ buildPath: trace });
}

/**
 * @param {(PathMark | PixelMark)[]} paths
 * @param {TextMark[]} texts
 * @param {number} z against the axes and data points, which lie between 0 and 2
 */
export function shapesOf(paths, texts, z) {
  const shapes = paths.flatMap((mark) => ("trace" in mark ? mark : mark.asPaths())).map(({ trace, stroke, fill, width, opacity, dash }) =>
    shapeOf(trace).attr({ z, style: { stroke, fill: fill ?? "none", lineWidth: width, opacity, lineDash: dash, lineJoin: "round", strokeFirst: true } }));
  const words = texts.map(({ content, x, y, colour, align, baseline, bold, halo, rotation }) => new echarts.graphic.Text({
    x, y, z, rotation,
    style: {
      text: content, fill: colour, stroke: halo ? theme.panel : undefined, lineWidth: 3 * theme.weight, align, verticalAlign: baseline,
      fontFamily: theme.font, fontSize: theme.size, lineHeight: 1.2 * theme.size, fontWeight: bold ? 600 : 400,
    },
  }));
  return [...shapes, ...words];
}
