// The worked step's beats on the diagram: one row goes forward, its error comes back, and the chosen weight has its gradient and its move.

import { show } from "../chart/format.js";
import { textWidth } from "../chart/labels.js";
import { theme } from "../chart/theme.js";
import { tag } from "./words.js";

/** @import { Pen, Pixel } from "../chart/pen.js" */
/** @import { Step } from "../chart/replies.js" */
/** @import { Look } from "./diagram.js" */
/** @import { Link, Place, Plan } from "./places.js" */

const forward = 1, backward = 2, gradient = 3;

/** @param {number} beat */
export const sweeps = (beat) => beat === forward || beat === backward;

/**
 * Writes a unit's number under it, or else over it, as fully as there is room for.
 * @param {Pen} pen
 * @param {Place} place
 * @param {number} column
 * @param {{symbol: string, value: number, colour: string}} number
 */
function write(pen, { box, lines, pitch }, column, { symbol, value, colour }) {
  const written = [`${symbol} = ${show(value)}`, show(value), show(value, 2)].slice(lines ? 0 : 1).find((words) => textWidth(words) < column - 2);
  if (!written || pitch < theme.size) return;
  tag(pen, written, [box.x + box.width / 2, lines ? box.y + box.height + 0.8 * theme.size : box.y + box.height / 2], colour);
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {Pixel[][]} lines each from its tail to its head
 * @param {number} crowd how many there are to be. Only a few have room for arrowheads
 */
function lightLines(pen, colour, lines, crowd) {
  if (crowd > 40) pen.lines({ stroke: colour, width: 0.7, opacity: Math.min(0.45, 100 / crowd) }, ...lines);
  else for (const [tail, head] of lines) pen.arrow(colour, tail, head, 1.3);
}

/**
 * Lights the lines that the row, or its error, has crossed so far. No error is passed to the inputs.
 * @param {Pen} pen
 * @param {Plan} plan
 * @param {boolean} isBack
 * @param {number} swept
 * @returns {Place[]} the units reached
 */
function sweep(pen, { places, links }, isBack, swept) {
  const last = places[places.length - 1].layer, front = isBack ? last - swept * (last - 1) : swept * last;
  const lit = links.flatMap(({ from, start, end }) => {
    const share = from ? Math.min(1, isBack ? from.layer + 1 - front : front - from.layer) : 0, [tail, head] = isBack ? [end, start] : [start, end];
    return share > 0 ? [/** @type {Pixel[]} */ ([tail, [tail[0] + share * (head[0] - tail[0]), tail[1] + share * (head[1] - tail[1])]])] : [];
  });
  lightLines(pen, isBack ? theme.error : theme.run, lit, links.length);
  return places.filter(({ layer }) => (isBack ? layer >= front : layer <= front));
}

/**
 * Lights the chosen parameter. For its gradient, also the lines by which the error comes back to it.
 * @param {Pen} pen
 * @param {Plan} plan
 * @param {Link} chosen
 * @param {boolean} isGradient
 */
function lightChosen(pen, { links }, chosen, isGradient) {
  const colour = isGradient ? theme.gradient : theme.run, chain = links.filter(({ from }) => from && (from === chosen.to || from.layer > chosen.to.layer));
  if (isGradient) lightLines(pen, theme.error, chain.map(({ start, end }) => [end, start]), chain.length);
  if (chosen.from) pen.lines({ stroke: colour, width: 5 }, [chosen.start, chosen.end]);
  else pen.dots({ fill: colour }, 7, chosen.end);
}

/**
 * Writes the chosen parameter's gradient on the row, or its move, beside its line.
 * @param {Pen} pen
 * @param {Plan} plan
 * @param {Link} chosen
 * @param {number[]} move
 * @param {boolean} isGradient
 */
function writeMove(pen, { rect, places }, { from, start, end }, [before, slope, after], isGradient) {
  // Enough digits to tell the two apart.
  const digits = [4, 5, 6, 7].find((count) => show(before, count) !== show(after, count));
  const words = isGradient ? `∂ℓ/∂${from ? "w" : "b"} = ${show(slope)}` : `${show(before, digits)} → ${show(after, digits)}`;
  for (const { box, lines } of places) pen.reserveBox({ ...box, height: box.height + 1.3 * lines * theme.size });
  pen.label(words, [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2], isGradient ? theme.gradient : theme.run, rect);
}

/**
 * @param {Pen} pen
 * @param {Plan} plan
 * @param {Step["flow"]} flow
 * @param {Link} chosen
 * @param {Look} look
 * @returns {Place[]} the units that have been given a number
 */
export function drawBeat(pen, plan, flow, chosen, { beat, swept = 1 }) {
  const colour = beat === backward ? theme.error : beat === gradient ? theme.gradient : theme.run;
  const lit = sweeps(beat) ? sweep(pen, plan, beat === backward, swept) : [chosen.from ?? [], chosen.to].flat();
  if (!sweeps(beat)) lightChosen(pen, plan, chosen, beat === gradient);
  pen.path({ stroke: colour, width: 2.5 }, (path) => lit.forEach(({ box }) => path.rect(box.x, box.y, box.width, box.height)));
  const { values, errors, move } = flow ?? {};
  if (move && !sweeps(beat)) writeMove(pen, plan, chosen, move, beat === gradient);
  if (!values || !errors || beat > gradient) return [];
  for (const place of lit) {
    // A weight's gradient is the value at its start times the error at its end.
    const i = plan.places.indexOf(place), isError = beat === backward || (beat === gradient && place === chosen.to);
    const { symbol } = place.unit, index = symbol.startsWith("h") ? symbol.slice(1) : "";
    write(pen, place, plan.column, isError ? { symbol: `δ${index}`, value: errors[i], colour: theme.error } : { symbol, value: values[i], colour: theme.run });
  }
  return lit;
}
