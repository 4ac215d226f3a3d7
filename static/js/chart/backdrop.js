// What ECharts draws of a chart: the axes and the data points.

import { make } from "../common/dom.js";
import { show } from "./format.js";
import { theme } from "./theme.js";

/** @import { Rect } from "./pen.js" */
/** @import { Role } from "./theme.js" */

/**
 * @typedef {object} Layout
 * @property {Rect} rect
 * @property {number} [margin] the room that the upright axis takes, where that is less than all to the left of the frame
 * @property {number[][]} window
 * @property {number[][]} ticks the values written along each axis
 */

/**
 * Whether so many points of the usual size would hide each other, and what lies under them.
 * @param {Rect} rect
 * @param {number} count
 */
export const isTight = ({ width, height }, count) => width * height < 500 * count * theme.weight ** 2;

/** ECharts is most of what a page loads, so the rest of a chart does not wait for it. */
export const echartsLoaded = new Promise((resolve) => {
  const look = () => "echarts" in globalThis && resolve(undefined);
  document.addEventListener("load", look, true);
  look();
});

export class Backdrop {
  element = make("div");
  /** @type {import("echarts").EChartsType | undefined} */
  chart;
  #renderer;
  #drawn = { surface: "", option: "" };
  /** @type {(() => void) | undefined} What is to be drawn once ECharts has come. */
  #waiting;

  /** @param {"canvas" | "svg"} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
    void echartsLoaded.then(() => this.#waiting?.());
  }

  /**
   * @param {Record<string, unknown>} option
   * @param {{width: number, height: number}} size
   * @param {number} ratio of the canvas's pixels to the page's
   */
  draw(option, size, ratio) {
    this.#waiting = "echarts" in globalThis ? undefined : () => this.draw(option, size, ratio);
    if (this.#waiting) return;
    const wanted = { surface: JSON.stringify([size, ratio]), option: JSON.stringify(option) };
    if (wanted.surface !== this.#drawn.surface) this.clear();
    if (wanted.option === this.#drawn.option) return;
    this.chart ??= echarts.init(this.element, null, { renderer: this.#renderer, devicePixelRatio: ratio, ...size });
    this.chart.setOption(option, true);
    this.#drawn = wanted;
  }

  clear() {
    this.chart?.dispose();
    this.chart = this.#waiting = undefined;
    this.#drawn = { surface: "", option: "" };
  }
}

/**
 * Completes an option from go-echarts with the theme and the layout.
 * @param {any} option
 * @param {Layout} layout
 */
export function themed(option, { rect, margin = rect.x, window, ticks }) {
  const em = theme.size, lettering = { color: theme.muted, fontSize: em, fontFamily: theme.font };
  /** @type {(given: any, k: number) => object} */
  const axis = (given, k) => ({
    ...given, min: window[k][0], max: window[k][1],
    nameGap: k ? margin - 1.2 * em : 1.65 * em, nameMoveOverlap: false,
    nameTextStyle: { ...lettering, color: theme.ink }, nameTruncate: { maxWidth: (k ? rect.height : rect.width) + em },
    axisLine: { show: true, onZero: false, lineStyle: { color: theme.muted } },
    axisTick: { show: false }, splitLine: { show: false },
    axisLabel: { ...lettering, show: ticks[k].length > 0, customValues: ticks[k], showMinLabel: true, showMaxLabel: true, margin: 0.4 * em, formatter: (/** @type {number} */ value) => show(value, 7) },
  });
  const count = (option.series ?? []).flatMap((/** @type {{data: unknown[]}} */ { data }) => data).length;
  const series = (option.series ?? []).map((/** @type {{name: Role, symbol: string, data: unknown[]}} */ dots) => {
    // ECharts fills its own hollow symbols with white, whatever the theme.
    const symbol = dots.symbol.replace("empty", "").toLowerCase(), isCrowd = dots.data.length > 100;
    const fill = symbol === dots.symbol ? { color: theme[dots.name] } : { color: theme.panel, borderColor: theme[dots.name], borderWidth: 1.5 };
    return { ...dots, symbol, silent: true, progressive: 0, symbolSize: (isCrowd || isTight(rect, count) ? 5 : 8) * theme.weight, itemStyle: { ...fill, opacity: isCrowd ? 0.6 : 1 } };
  });
  const grid = { left: rect.x, top: rect.y, width: rect.width, height: rect.height, outerBoundsMode: "none" };
  return { ...option, animation: false, grid, series, xAxis: axis(option.xAxis[0], 0), yAxis: axis(option.yAxis[0], 1) };
}
