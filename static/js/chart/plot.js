// One chart. ECharts draws what holds still, and two pens draw the ground under it and the marks that move.

import { make } from "../common/dom.js";
import { Backdrop, themed } from "./backdrop.js";
import { clipLine, shareOf } from "./clip.js";
import { layOutKey } from "./key.js";
import { textWidth } from "./labels.js";
import { Layer, shapeOf } from "./layer.js";
import { layOut } from "./layout.js";
import { Pen } from "./pen.js";
import { refreshTheme, theme, themeListeners } from "./theme.js";
import { attachTooltip } from "./tooltip.js";
import { colourOf } from "./trail.js";

/** @import { Share } from "./clip.js" */
/** @import { Ink, Pixel, Rect, Trace } from "./pen.js" */
/** @import { Shown } from "./trail.js" */

/**
 * What does not change from one frame to the next.
 * @typedef {object} Stage
 * @property {any} option from go-echarts
 * @property {number[][]} [window] the range of each axis. Without it the painter sets the ranges and draws the ticks
 * @property {number} [stretch] how far the window may grow, as a share of itself, to give both axes one scale
 * @property {boolean} [keepsShape] the frame shrinks to give them one scale
 * @property {boolean} [bare] no axes at all
 * @property {(plot: Plot) => void} [ground]
 * @property {(held: Held) => any} [holding] the option with a data point moved
 */

/** @typedef {{at: number[], row?: number}} Held Where the hand has put the start, or a row's point, ahead of the server's reply. */

/**
 * A chart's numbers, for its tooltip and its table.
 * @typedef {{heads: string[], rows: {at?: Pixel, cells: string[]}[]}} Readings
 */

/**
 * @typedef {object} OffPage
 * @property {{width: number, height: number}} size
 * @property {number} ratio of the picture's pixels to the chart's
 * @property {number} [footer] the room left under the chart
 * @property {"canvas" | "svg"} [renderer]
 */

/** @typedef {(plot: Plot) => () => Readings} Painter It draws, and returns a way to get the readings when asked. */

export class Plot {
  ground = new Pen(-1);
  pen = new Pen(5);
  /** @type {Rect} */
  rect = { x: 0, y: 0, width: 1, height: 1 };
  window = [[0, 1], [0, 1]];
  /** Fog would cut a label on the ground in half. */
  inFog = false;
  /** @type {() => Readings} */
  readings = () => ({ heads: [], rows: [] });
  /** @type {Shown[]} With the remark, they make the key. */
  runs = [];
  remark = "";
  /** @type {() => import("./key.js").Key} What the key says of marks that are no runs. */
  legend = () => [];
  /** @type {((plot: Plot) => void) | undefined} Draws over the painter's marks. Call repaint when it has changed. */
  overlay;
  /** @type {Held | undefined} */
  held;
  /** @type {Stage | undefined} */
  #stage;
  /** @type {Painter | undefined} */
  #painter;
  #under = new Layer();
  #backdrop;
  #over = new Layer();
  #size = { width: 0, height: 0 };
  /** What the lower canvas shows, to spare it when neither has changed. */
  #onGround = { paths: this.ground.paths, clip: this.ground.clip };
  #isBuilt = false;
  #offPage;
  #observer = new ResizeObserver(() => {
    const isResized = this.#resized(), before = theme;
    refreshTheme(); // an enlarged panel has larger lettering
    if (isResized && theme === before) this.#build();
  });
  #rebuild = () => {
    this.#resized();
    this.#build();
  };

  /**
   * @param {HTMLElement} element
   * @param {OffPage} [offPage] for a chart that is drawn only to be saved
   */
  constructor(element, offPage) {
    this.element = element;
    this.#offPage = offPage;
    this.#backdrop = new Backdrop(offPage?.renderer ?? "canvas");
    if (offPage) return;
    this.#observer.observe(element);
    themeListeners.add(this.#rebuild);
    attachTooltip(this);
  }

  /** A small chart has room for few words. */
  get isSmall() {
    return Math.min(this.rect.width, this.rect.height) < 18 * theme.size;
  }

  /** @param {Stage | undefined} stage */
  setStage(stage) {
    this.#stage = stage;
    this.#painter = undefined;
    this.#isBuilt = false;
  }

  /** @param {Painter} painter */
  paint(painter) {
    const isNewStage = !this.#painter;
    this.#painter = painter;
    if (isNewStage) this.#rebuild();
    else this.repaint();
  }

  /** @returns {void} */
  repaint() {
    const { pen, ground } = this, painter = this.#painter;
    if (!painter || !this.#isBuilt) return;
    const before = ground.paths;
    pen.redraw(() => {
      this.readings = painter(this);
      this.overlay?.(this);
    }, ground);
    // Fog changes the ground's labels, and with them the room for the pen's.
    if (ground.paths !== before) return this.repaint();
    const clips = ground.clip ? [ground.clip] : [];
    if (ground.paths !== this.#onGround.paths || ground.clip !== this.#onGround.clip) {
      this.#onGround = { paths: ground.paths, clip: ground.clip };
      this.#under.clear();
      this.#under.draw(ground.paths, ground.texts, [this.#frame, ...clips]);
    }
    this.#over.clear();
    this.#over.draw(pen.paths, pen.texts);
    this.#over.draw([], ground.labels, clips);
    this.#over.draw([], pen.labels);
  }

  /** The new ground shows from the next paint. */
  redrawGround() {
    this.ground.redraw(() => this.#stage?.ground?.(this));
  }

  /** @param {Held | undefined} held */
  hold(held) {
    this.held = held;
    if (this.#stage?.holding) this.#build();
    else this.repaint();
  }

  /** @type {Trace} */
  #frame = (path) => path.rect(this.rect.x, this.rect.y, this.rect.width, this.rect.height);

  #resized() {
    const { width, height } = this.#offPage?.size ?? { width: this.element.clientWidth, height: this.element.clientHeight };
    if (width === this.#size.width && height === this.#size.height) return false;
    this.#size = { width, height };
    return true;
  }

  #build() {
    const stage = this.#stage, { width, height } = this.#size;
    this.#isBuilt = !!(stage && this.#painter && width && height);
    if (!stage || !this.#isBuilt) return;
    const { footer = 0, ratio = theme.ratio, renderer } = this.#offPage ?? {}, size = { width, height: height + footer };
    if (!this.#over.canvas.parentNode) this.element.append(this.#under.canvas, this.#backdrop.element, this.#over.canvas);
    for (const layer of [this.#under, this.#over]) layer.resize(size, ratio);
    const layout = layOut(stage, this.#size), option = (this.held && stage.holding?.(this.held)) ?? stage.option;
    ({ rect: this.rect, window: this.window } = layout);
    if (renderer === "svg") this.#backdrop.draw({ ...(stage.bare ? {} : themed(option, layout)), backgroundColor: theme.panel }, size, ratio);
    else if (stage.bare) this.#backdrop.clear();
    else this.#backdrop.draw(themed(option, layout), size, ratio);
    this.redrawGround();
    this.repaint();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Share}
   */
  share(x, y) {
    return [shareOf(x, this.window[0]), shareOf(y, this.window[1])];
  }

  /** @type {(share: Share) => Pixel} */
  pixel = ([across, up]) => [this.rect.x + across * this.rect.width, this.rect.y + (1 - up) * this.rect.height];

  /**
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    return this.pixel(this.share(x, y));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pixel}
   */
  pointer(event) {
    const box = this.element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /**
   * The values at a pixel, or at the frame's nearest point.
   * @param {Pixel} pixel
   */
  valuesAt([x, y]) {
    const shares = [(x - this.rect.x) / this.rect.width, 1 - (y - this.rect.y) / this.rect.height];
    return this.window.map(([low, high], k) => {
      const decimals = Math.ceil(2.5 - Math.log10(high - low)); // a pixel tells no more
      const value = low + Math.max(0, Math.min(1, shares[k])) * (high - low);
      return Number((Math.round(value * 10 ** decimals) / 10 ** decimals).toPrecision(14));
    });
  }

  /**
   * Draws a line through values, cut to the frame.
   * @param {Ink} ink
   * @param {Share[]} points
   * @param {Pen} [pen]
   */
  curve(ink, points, pen = this.pen) {
    pen.lines(ink, ...clipLine(points).map((stretch) => stretch.map(this.pixel)));
  }

  /**
   * Draws the ticks of an axis whose range moves with the run.
   * @param {number} k 0 across, 1 up
   * @param {[number, string][]} ticks each one's value and label
   */
  ticks(k, ticks) {
    const gap = 0.4 * theme.size;
    const lines = ticks.map(([value, label]) => {
      const share = shareOf(value, this.window[k]);
      const [x, y] = this.pixel(k ? [0, share] : [share, 0]);
      if (k) this.pen.text(label, [x - gap, y], { align: "right", halo: false });
      else this.pen.text(label, [Math.min(x, this.#size.width - textWidth(label) / 2), y + gap], { baseline: "top", halo: false });
      return /** @type {Pixel[]} */ ([[x, y], this.pixel(k ? [1, share] : [share, 1])]);
    });
    this.pen.lines({ stroke: theme.line, opacity: 0.6 }, ...lines);
  }

  /** @returns {import("./key.js").Key} what the page around the chart says of it */
  get key() {
    const named = this.runs.filter((run) => run.label).map((run) => {
      const { heading, label } = run.frame; // a run that stands in for its pin goes by the pin's tag
      return { words: heading === label ? label : `${run.label}: ${label}`, colour: colourOf(run) };
    });
    return [...named, ...this.legend(), ...(this.remark ? [{ words: this.remark }] : [])];
  }

  /**
   * The chart with its key, as a data address.
   * @param {"png" | "svg"} format
   */
  picture(format) {
    const key = layOutKey(this.key, this.#size), painter = this.#painter;
    const copy = new Plot(make("div"), { size: this.#size, ratio: 2, footer: key.height, renderer: format === "png" ? "canvas" : "svg" });
    copy.overlay = this.overlay;
    copy.setStage(this.#stage);
    copy.paint((plot) => {
      key.draw(plot.pen);
      return painter?.(plot) ?? plot.readings;
    });
    const address = format === "png" ? copy.#asPNG() : copy.#asSVG();
    copy.dispose();
    return address;
  }

  #asPNG() {
    const { width, height } = this.#over.canvas, canvas = make("canvas", { width, height });
    this.copyTo(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), 0, 0);
    return canvas.toDataURL();
  }

  #asSVG() {
    const { chart } = this.#backdrop, framed = new echarts.graphic.Group().add(this.ground.group);
    framed.setClipPath(shapeOf(this.#frame));
    for (const group of [framed, this.pen.group]) chart?.getZr().add(group);
    return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(chart?.renderToSVGString() ?? "")}`;
  }

  /**
   * Copies the chart's pixels, on the panel's colour.
   * @param {CanvasRenderingContext2D} context
   * @param {number} x
   * @param {number} y
   */
  copyTo(context, x, y) {
    context.fillStyle = theme.panel;
    context.fillRect(x, y, this.#over.canvas.width, this.#over.canvas.height);
    for (const canvas of this.element.querySelectorAll("canvas")) context.drawImage(canvas, x, y);
  }

  dispose() {
    this.setStage(undefined);
    this.#observer.disconnect();
    themeListeners.delete(this.#rebuild);
    this.#backdrop.clear();
    this.element.remove();
  }
}
