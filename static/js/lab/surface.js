// The surface panel: its views, and dragging the start or the camera.

import { usualCamera } from "../chart/camera.js";
import { heightAt } from "../chart/clip.js";
import { onDrag, touches } from "../chart/drag.js";
import { Panel } from "../chart/panel.js";
import { startOf } from "../chart/trail.js";
import { runsOn, surfacePainter, surfaceSpace, surfaceStage } from "../chart/views.js";
import { find, findAll, hit, setText } from "../common/dom.js";
import { holder } from "./hold.js";
import { hiddenBy } from "./spoilers.js";

/** @import { Drag } from "../chart/drag.js" */
/** @import { Pixel } from "../chart/pen.js" */
/** @import { Plot } from "../chart/plot.js" */
/** @import { Camera } from "../chart/camera.js" */
/** @import { Lab, Picture } from "./lab.js" */

/** @type {Record<string, number[]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class SurfacePanel extends Panel {
  #lab;
  #hold;
  /** @type {Camera} */
  #camera = { heading: 0, tilt: 0 };
  /** @type {WeakSet<Plot>} */
  #listening = new WeakSet();

  /** @param {Lab} lab */
  constructor(lab) {
    super("surface");
    this.#lab = lab;
    lab.on("scene", (picture) => this.#stage(picture));
    lab.on("draw", (picture) => this.#draw(picture));
    this.#hold = holder(lab, this.plot);
    find("#views").addEventListener("click", (event) => {
      const view = hit(event, "[data-view]")?.dataset.view;
      if (view) lab.change({ view });
    });
  }

  /** @param {Picture} picture */
  #stage({ scene, runs }) {
    for (const button of findAll("[data-view]")) button.ariaPressed = String(button.dataset.view === scene.view);
    find("#views").classList.toggle("absent", scene.symbols.length === 1);
    find("#lab").dataset.maps = String(Math.min(scene.maps.length, 3));
    this.setCount(scene.maps.length);
    this.element.classList.toggle("sliced", !!scene.network?.sliced);
    scene.maps.forEach((map, i) => {
      const plot = this.plots[i];
      plot.setStage(surfaceStage(map, runsOn(scene, i, runs), this.#camera));
      plot.remark = map.scaled;
      if (!this.#listening.has(plot)) this.#listen(plot);
    });
  }

  /** @param {Picture} picture */
  #draw(picture) {
    if (picture.scene.network?.sliced) return; // network/panels.js draws it
    const { heading, tilt } = cameraOf(picture), { scene, runs, query, beat, frame } = picture;
    const hasTurned = heading !== this.#camera.heading || tilt !== this.#camera.tilt;
    Object.assign(this.#camera, { heading, tilt });
    const look = { beat, fog: query.get("fog") === "1", hide: hiddenBy(query) };
    this.element.classList.toggle("foggy", look.fog);
    scene.maps.forEach((map, i) => {
      const own = runsOn(scene, i, runs);
      this.plots[i].runs = own;
      if (map.mesh && hasTurned) this.plots[i].redrawGround();
      this.plots[i].paint(surfacePainter(map, own, look));
    });
    setText(find("#effort"), frame.effort ?? "");
  }

  /** @param {Plot} plot */
  #listen(plot) {
    this.#listening.add(plot);
    onDrag(plot, (at) => this.#grab(plot, at));
    plot.element.tabIndex = 0;
    plot.element.addEventListener("keydown", (event) => {
      const { picture } = this.#lab, arrow = arrows[event.key];
      if (!arrow || !picture || !plot.element.matches(":focus-visible") || "pointed" in plot.element.dataset) return;
      const from = this.#startPixel(plot, picture) ?? [0, 0], drag = this.#grab(plot, from);
      if (!drag) return;
      event.preventDefault();
      drag.move([from[0] + 12 * arrow[0], from[1] + 12 * arrow[1]]);
    });
    plot.element.addEventListener("keyup", () => this.#lab.release());
    // After a click the arrows go on stepping; they are the chart's own only once it is reached with Tab.
    plot.element.addEventListener("pointerdown", () => (plot.element.dataset.pointed = ""));
    plot.element.addEventListener("blur", () => delete plot.element.dataset.pointed);
  }

  /**
   * @param {Plot} plot
   * @param {Picture} picture
   */
  #startPixel(plot, { scene, runs, query }) {
    if (plot !== this.plot || scene.network?.sliced || scene.view === "3d" || hiddenBy(query).includes("drag")) return undefined;
    const space = surfaceSpace(scene.maps[0], plot);
    return plot.held ? space.pixel(space.share(plot.held.at)) : startOf(runs[runs.length - 1], space);
  }

  /**
   * @param {Plot} plot
   * @param {Pixel} from
   * @returns {Drag | undefined}
   */
  #grab(plot, from) {
    const lab = this.#lab, { picture } = lab, end = () => lab.release();
    if (!picture) return undefined;
    const { scene } = picture, { heading, tilt } = this.#camera;
    if (scene.view === "3d") {
      const turn = (/** @type {Pixel} */ [x, y]) => [(heading - (x - from[0]) / 2) % 360, Math.max(5, Math.min(88, tilt + (y - from[1]) / 2))];
      return { end, move: (to) => lab.drag({ camera: turn(to).map(Math.round).join(",") }) };
    }
    const handle = this.#startPixel(plot, picture), { axes, window, cut } = scene.maps[0];
    if (!handle || !touches(from, handle)) return undefined;
    const move = (/** @type {Pixel} */ to) => {
      const start = [...scene.start], values = plot.valuesAt(to);
      for (const k of scene.view === "map" ? [0, 1] : [0]) start[axes[k]] = values[k];
      // Naming the window keeps the map still under the finger.
      lab.drag({ start: start.join(","), window: lab.query.get("window") ?? window.flat().map((edge) => Number(edge.toPrecision(8))).join(",") });
      // On a slice the start slides along the curve.
      const along = (values[0] - window[0][0]) / (window[0][1] - window[0][0]);
      const loss = cut && axes[0] === axes[1] ? heightAt(cut.map((height, i) => [i / (cut.length - 1), height]), along) : plot.valuesAt(handle)[1];
      this.#hold({ at: [...values, Math.min(loss, plot.window[1][1])] });
    };
    return { end, move };
  }
}

/**
 * @param {Picture} picture
 * @returns {Camera}
 */
export function cameraOf({ query, scene }) {
  const [heading, tilt] = query.get("camera")?.split(",").map(Number) ?? [];
  return tilt === undefined ? usualCamera(scene.maps[0], scene.start) : { heading, tilt };
}
