// What a link hides, so that a class can guess first.

import { countBefore } from "../chart/trail.js";
import { find, setText, text } from "../common/dom.js";

/** @import { Frame, Step } from "../chart/replies.js" */
/** @import { Lab } from "./lab.js" */

/** @param {URLSearchParams} query */
export function hiddenBy(query) {
  return query.get("hide")?.split(",") ?? [];
}

/**
 * A run as far as it has come. What is drawn or written from it cannot give its end away.
 * @param {Frame} frame
 * @param {Step} step
 * @returns {Frame}
 */
export function untilStep(frame, { at, here }) {
  if (at >= frame.last) return frame;
  const { path, weights } = frame, before = countBefore(path.steps, at);
  /** @type {(values: number[], last: number) => number[]} */
  const ending = (values, last) => [...values.slice(0, before), last];
  const known = weights && countBefore(weights.steps, at + 1);
  return {
    ...frame, verdict: "", zone: "", fixable: false, sentence: text("script.unknown_fate"), remarks: [], effort: "", summary: frame.summary.map(() => "?"),
    marks: frame.marks.filter((mark) => mark.step <= at && !mark.needsEnd),
    path: {
      steps: ending(path.steps, at), x: ending(path.x, here[0]), y: ending(path.y, here[1]), loss: ending(path.loss, here[2]),
      validation: path.validation?.slice(0, countBefore(path.steps, at + 1)),
    },
    weights: weights && { steps: weights.steps.slice(0, known), lines: weights.lines.map((line) => line.slice(0, known)) },
  };
}

/**
 * Hides what follows the step on show, or reveals it. A run shown whole goes back to its start, or nothing would be hidden.
 * @param {Lab} lab
 */
function toggleFuture(lab) {
  const hidden = hiddenBy(lab.query), others = hidden.filter((spoiler) => spoiler !== "future");
  const isHiding = others.length === hidden.length;
  lab.change({ hide: (isHiding ? [...others, "future"] : others).join(","), at: isHiding ? (lab.query.get("at") ?? 0) : "" });
}

/** @param {Lab} lab */
export function connectSpoilers(lab) {
  const button = find("#future");
  button.addEventListener("click", () => toggleFuture(lab));
  lab.on("scene", ({ query }) => {
    const hidden = hiddenBy(query);
    find("#lab").classList.toggle("hides-rates", hidden.includes("zones") || hidden.includes("future"));
    setText(button, text(hidden.includes("future") ? "script.show_future" : "script.hide_future"));
    find("#equation").hidden = hidden.includes("equation");
  });
}
