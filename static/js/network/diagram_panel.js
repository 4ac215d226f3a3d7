// The diagram on the page: choosing a weight, and the light that crosses it in a beat.

import { Panel } from "../chart/panel.js";
import { find } from "../common/dom.js";
import { choosePane } from "../lab/panes.js";
import { sweeps } from "./beats.js";
import { diagramPainter, diagramStage } from "./diagram.js";
import { linkAt, planOf } from "./places.js";

/** @import { Pixel } from "../chart/pen.js" */
/** @import { Unit } from "../chart/replies.js" */
/** @import { Lab, Picture } from "../lab/lab.js" */

/** How long the light takes over one layer, in milliseconds. */
const layerTime = 320;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class DiagramPanel extends Panel {
  #lab;
  /** @type {Pixel | undefined} */
  #pointer;
  #beat = { name: "", began: 0, frame: 0 };
  #seesNumbers = false;
  #onPoint;
  /** @type {Unit | undefined} The unit under a mouse. A finger would leave it there. */
  pointedAt;

  /**
   * @param {Lab} lab
   * @param {() => void} onPoint called when pointedAt has changed
   */
  constructor(lab, onPoint) {
    super("network");
    this.#lab = lab;
    this.#onPoint = onPoint;
    const holder = find("#network"), { element } = this.plot;
    // These come before the tooltip, which reads what is under the pointer.
    for (const type of /** @type {const} */ (["pointermove", "click"])) holder.addEventListener(type, (event) => this.#point(this.plot.pointer(event)), true);
    holder.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.#pointAtUnit(this.plot.pointer(event)));
    holder.addEventListener("pointerleave", () => {
      this.#point(undefined);
      this.#pointAtUnit([-1, -1]);
    });
    holder.addEventListener("click", (event) => this.#press(this.plot.pointer(event)));
    element.addEventListener("keydown", (event) => this.#walk(event));
    // A press would take the arrow keys from the stepper.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("keyup", () => lab.release());
    new ResizeObserver(([{ contentRect }]) => {
      this.#seesNumbers = contentRect.width > 0;
      this.#paint();
    }).observe(find("#numbers"));
  }

  /** @param {Picture} picture */
  stage({ scene: { network } }) {
    const offersChoice = !!network && network.chosen >= 0;
    this.plot.setStage(network && diagramStage);
    this.plot.element.classList.toggle("chooses", offersChoice);
    this.plot.element.tabIndex = offersChoice ? 0 : -1;
  }

  /** @param {Picture} picture */
  draw({ beat, at }) {
    if (this.#beat.name !== `${at} ${beat}`) Object.assign(this.#beat, { name: `${at} ${beat}`, began: performance.now() });
    this.#paint();
  }

  #paint() {
    const { picture } = this.#lab, network = picture?.scene.network;
    cancelAnimationFrame(this.#beat.frame);
    if (!picture || !network) return;
    const { beat, step, query } = picture, isSweeping = sweeps(beat) && !stillness.matches;
    const swept = isSweeping ? Math.min(1, (performance.now() - this.#beat.began) / (layerTime * (network.layers.length - 1))) : 1;
    const chosen = beat || this.#seesNumbers || query.has("param") ? network.chosen : -1;
    this.plot.paint(diagramPainter(network, step, { beat, swept, chosen, pointer: this.#pointer }));
    if (swept < 1) this.#beat.frame = requestAnimationFrame(() => this.#paint());
  }

  /** @param {Pixel | undefined} pointer */
  #point(pointer) {
    this.#pointer = pointer;
    this.#paint();
  }

  /** @param {Pixel} pixel */
  #pointAtUnit([x, y]) {
    const network = this.#lab.picture?.scene.network, before = this.pointedAt;
    this.pointedAt = network && planOf(network, this.plot.rect).places.find(({ box }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height)?.unit;
    if (this.pointedAt !== before) this.#onPoint();
  }

  /** The diagram's plan, if a weight can be chosen on it. */
  get #choices() {
    const network = this.#lab.picture?.scene.network;
    return network && network.chosen >= 0 ? { ...planOf(network, this.plot.rect), chosen: network.chosen } : undefined;
  }

  /** @param {Pixel} pixel */
  #press(pixel) {
    const plan = this.#choices, param = plan ? linkAt(plan, pixel) : -1;
    if (param < 0) return;
    this.#lab.change({ param });
    choosePane("numbers");
    // Where the sheet scrolls, the weight's own lines come after two screens of the others'.
    const own = /** @type {HTMLElement | null} */ (document.querySelector('.passes > [data-beat="3"]'));
    if (own?.offsetParent) own.closest(".sheet")?.scrollTo(0, own.offsetTop);
  }

  /**
   * Up and down go from one parameter to the next, and left and right from layer to layer.
   * @param {KeyboardEvent} event
   */
  #walk(event) {
    const plan = this.#choices, lab = this.#lab;
    if (!plan || !event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    // The settings may be ahead of the picture, and quick presses must all count.
    const from = lab.isCurrent ? plan.chosen : Number(lab.query.get("param") ?? plan.chosen), way = /Up|Left/.test(event.key) ? -1 : 1;
    const param = /Up|Down/.test(event.key) ? from + way : plan.links.findIndex((link) => link.from && link.to.layer === plan.links[from]?.to.layer + way);
    if (plan.links[param]) lab.drag({ param });
    choosePane("numbers");
  }
}
