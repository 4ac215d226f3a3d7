// Dragging on a chart, by mouse or touch.

/** @import { Pixel } from "./pen.js" */
/** @import { Plot } from "./plot.js" */

/** @typedef {{move: (to: Pixel) => void, end: () => void}} Drag */

/**
 * @param {Plot} plot
 * @param {(at: Pixel) => Drag | undefined} grab says what is dragged from there, if anything, and must change nothing
 */
export function onDrag(plot, grab) {
  const { element } = plot;
  /** @type {Drag | undefined} */
  let drag;
  element.addEventListener("pointerdown", (event) => {
    drag = event.button === 0 ? grab(plot.pointer(event)) : undefined;
    if (drag) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (drag) drag.move(plot.pointer(event));
    else element.classList.toggle("grabs", !!grab(plot.pointer(event)));
  });
  element.addEventListener("lostpointercapture", () => {
    drag?.end();
    drag = undefined;
  });
  // A finger that holds nothing still scrolls the page.
  element.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
}

/**
 * Whether a finger or pointer at one pixel is on a mark at the other.
 * @param {Pixel} a
 * @param {Pixel} b
 */
export function touches(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]) < 24;
}
