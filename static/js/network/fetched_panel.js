// A panel whose chart is fetched only while it is seen. Until the right one has come, the one before is dimmed.

import { find, setText } from "../common/dom.js";
import { Refusal, Unavailable } from "../common/net.js";
import { fetchChart, fetchedIn, orderFor, replies, saying } from "./fetched.js";

/** @import { Panel } from "../chart/panel.js" */
/** @import { Lab, Picture } from "../lab/lab.js" */
/** @import { Chart, Order } from "./fetched.js" */

/**
 * In milliseconds: the wait for a reply that makes a chart costly, how long the slider rests before such a chart may take the server's time,
 * and the wait for a reply that is wanted no more.
 */
const slow = 50, rest = 120, patience = 250;

export class FetchedPanel {
  #lab;
  #name;
  #panel;
  #isCostly = true;
  #isSeen = false;
  /** @type {Chart & {key: string} | undefined} */
  #shown;
  /** @type {{key: string, began: number, stopper: AbortController} | undefined} */
  #request;
  #timer = 0;
  /** The chart last wanted. One that is still wanted a step later need not wait for Play to end. */
  #awaited = "";

  /**
   * @param {Lab} lab
   * @param {string} name
   * @param {Panel} panel
   */
  constructor(lab, name, panel) {
    this.#lab = lab;
    this.#name = name;
    this.#panel = panel;
    new ResizeObserver(([{ contentRect }]) => {
      this.#isSeen = contentRect.width > 0;
      this.draw();
    }).observe(find(`#${name}`));
  }

  /** A new scene has taken the stage. */
  stage() {
    this.#shown = undefined;
    this.#tell("");
  }

  /** @param {boolean} [hasRested] */
  draw(hasRested = false) {
    clearTimeout(this.#timer);
    const { picture } = this.#lab, isWanted = this.#isSeen && picture && fetchedIn(picture.scene).includes(this.#name);
    const order = isWanted ? orderFor(this.#name, picture) : undefined, key = String(order?.urls);
    const isAtHand = !order || this.#shown?.key === key || order.urls.every((url) => replies.has(url));
    if (this.#request && this.#request.key !== key && (isAtHand || this.#isCostly || performance.now() - this.#request.began > patience)) {
      this.#isCostly ||= !isAtHand;
      this.#request.stopper.abort();
      this.#request = undefined;
    }
    this.#setBusy(!isAtHand);
    if (!order || !picture) return;
    if (this.#shown?.key === key) this.#show(this.#shown, picture);
    else if (isAtHand) this.#show({ ...order.chart(order.urls.map((url) => replies.get(url))), key }, picture);
    else if (this.#isCostly && this.#lab.isDragging && !hasRested && key !== this.#awaited) this.#timer = setTimeout(() => this.draw(true), rest);
    else if (!this.#request) void this.#fetch(order, key, picture);
    this.#awaited = key;
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    if (isBusy !== (this.#panel.element.ariaBusy === "true")) this.#panel.element.setAttribute("aria-busy", String(isBusy));
  }

  /**
   * @param {Chart & {key: string}} chart
   * @param {Picture} picture
   */
  #show(chart, { runs }) {
    const { plot } = this.#panel;
    if (chart !== this.#shown) {
      // A chart by step has the same axes at every rate, and laying them out again would cost a drag its frames.
      if (chart.stage.window || JSON.stringify(chart.stage) !== JSON.stringify(this.#shown?.stage)) plot.setStage(chart.stage);
      this.#tell(chart.note ?? "");
    }
    [this.#shown, plot.runs] = [chart, runs];
    plot.paint(chart.painter(runs));
  }

  /** @param {string} note */
  #tell(note) {
    const remark = document.getElementById(`${this.#name}-remark`);
    if (remark) setText(remark, note);
  }

  /**
   * @param {Order} order
   * @param {string} key
   * @param {Picture} picture
   */
  async #fetch(order, key, picture) {
    const request = (this.#request = { key, began: performance.now(), stopper: new AbortController() });
    try {
      const chart = await fetchChart(order, request.stopper.signal);
      if (this.#request !== request) return;
      this.#request = undefined;
      this.#isCostly = performance.now() - request.began > slow;
      // The slider may have moved on, but this is nearer to it than the chart on show.
      if (picture.scene === this.#lab.picture?.scene) this.#show({ ...chart, key }, picture);
      this.draw();
    } catch (error) {
      if (this.#request !== request) return;
      this.#request = undefined;
      if (error instanceof Unavailable) this.#timer = setTimeout(() => this.draw(), 1000 * Math.max(1, error.seconds));
      else if (error instanceof Refusal) this.#refuse(error.message, key, picture);
      else throw error;
    }
  }

  /**
   * @param {string} message
   * @param {string} key
   * @param {Picture} picture
   */
  #refuse(message, key, picture) {
    this.#show({ ...saying(message), key }, picture);
    this.draw();
  }
}
