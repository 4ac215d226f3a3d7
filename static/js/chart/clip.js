// Cutting lines to a chart's frame. A canvas cannot be trusted with a coordinate like 10¹⁵⁰.

/** @typedef {number[]} Share A point in shares of the frame, which runs from 0 to 1 on each axis. */

/** @param {Share} point */
export function inside(point) {
  return point.every((share) => share >= 0 && share <= 1);
}

/**
 * @param {number} value
 * @param {number[]} range
 */
export function shareOf(value, [low, high]) {
  return Math.max(-1e300, Math.min(1e300, (value - low) / (high - low)));
}

/**
 * The part of a segment that lies in the frame (Liang–Barsky).
 * @param {Share} from
 * @param {Share} to
 * @returns {[Share, Share] | undefined}
 */
export function clipSegment(from, to) {
  let enter = 0, leave = 1;
  for (let k = 0; k < from.length; k++) {
    const change = to[k] - from[k];
    if (change === 0 && (from[k] < 0 || from[k] > 1)) return undefined;
    if (change === 0) continue;
    const atLow = -from[k] / change, atHigh = (1 - from[k]) / change;
    enter = Math.max(enter, Math.min(atLow, atHigh));
    leave = Math.min(leave, Math.max(atLow, atHigh));
  }
  /** @param {number} t */
  const along = (t) => from.map((share, k) => Math.max(0, Math.min(1, share + t * (to[k] - share))));
  return enter < leave ? [enter > 0 ? along(enter) : from, leave < 1 ? along(leave) : to] : undefined;
}

/**
 * The stretches of a line that lie in the frame.
 * @param {Share[]} points
 */
export function clipLine(points) {
  /** @type {Share[][]} */
  const stretches = [];
  for (let i = 1; i < points.length; i++) {
    const piece = clipSegment(points[i - 1], points[i]);
    const open = stretches.at(-1);
    if (piece && open?.at(-1) === piece[0]) open.push(piece[1]);
    else if (piece) stretches.push(piece);
  }
  return stretches;
}

/**
 * Reads a line that runs from left to right. It is level beyond its ends.
 * @param {number[][]} points
 * @param {number} x
 */
export function heightAt(points, x) {
  const i = points.findIndex((point) => point[0] >= x);
  if (i <= 0) return points[i ? points.length - 1 : 0][1];
  const [[x0, y0], [x1, y1]] = [points[i - 1], points[i]];
  return y0 + (y1 - y0) * ((x - x0) / (x1 - x0));
}
