// The units' own small pictures, from the letters that the server sends.

import { theme } from "../chart/theme.js";
import { make } from "../common/dom.js";

/** @import { PathMark } from "../chart/layer.js" */
/** @import { Pen, Pixel, Rect } from "../chart/pen.js" */
/** @import { Network } from "../chart/replies.js" */
/** @import { Role } from "../chart/theme.js" */
/** @import { Place } from "./places.js" */

/** See chart.Tiles. */
const zero = "n".charCodeAt(0), half = 16;

/** @typedef {{box: Rect, letters: string, positive: string}} Tile */

/** @param {string} colour written as rgb(…) */
const channels = (colour) => (colour.match(/[\d.]+/g) ?? []).map(Number);

/**
 * The red, green and blue of each letter, from the most negative.
 * @param {string} positive
 */
function paletteOf(positive) {
  const [low, middle, high] = [theme.negative, theme.panel, positive].map(channels);
  return Array.from({ length: 2 * half + 1 }, (_, i) => middle.map((plain, k) => Math.round(plain + ((i < half ? low : high)[k] - plain) * Math.abs(i / half - 1))));
}

/** All pictures go to the screen through one small canvas, one below another, which the browser enlarges smoothly. */
const stack = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));

/**
 * @param {Pen} pen
 * @param {Tile[]} tiles
 * @param {number} side in points
 */
function drawPlanes(pen, tiles, side) {
  const palettes = new Map([...new Set(tiles.map(({ positive }) => positive))].map((colour) => [colour, paletteOf(colour)]));
  /** @type {(tile: Tile, point: number) => number[]} */
  const colourAt = ({ letters, positive }, point) => palettes.get(positive)?.[letters.charCodeAt(point) - zero + half] ?? [];
  pen.pixels({
    draw(context) {
      const image = new ImageData(side, side * tiles.length);
      image.data.fill(255);
      tiles.forEach((tile, t) => {
        for (let i = 0; i < side * side; i++) image.data.set(colourAt(tile, i), 4 * (t * side * side + i));
      });
      if (stack.canvas.width !== image.width || stack.canvas.height !== image.height) Object.assign(stack.canvas, { width: image.width, height: image.height });
      stack.putImageData(image, 0, 0);
      // The outer points lie on a picture's edges, so half of each is left out.
      tiles.forEach(({ box }, t) => context.drawImage(stack.canvas, 0.5, t * side + 0.5, side - 1, side - 1, box.x, box.y, box.width, box.height));
    },
    asPaths: () => tiles.flatMap((tile) => [...new Set(tile.letters)].map((letter) => cellsOf(tile, side, letter, `rgb(${colourAt(tile, tile.letters.indexOf(letter))})`))),
  });
}

/**
 * @param {Tile} tile
 * @param {number} side
 * @param {string} letter
 * @param {string} colour
 * @returns {PathMark}
 */
function cellsOf({ box, letters }, side, letter, colour) {
  const size = box.width / side, points = [...letters].flatMap((own, i) => (own === letter ? [i] : []));
  return {
    fill: colour, stroke: colour, width: 0.5, opacity: 1, dash: [],
    trace: (path) => points.forEach((i) => path.rect(box.x + (i % side) * size, box.y + Math.floor(i / side) * size, size, size)),
  };
}

/**
 * Fills between the output and zero, which is the middle of the picture.
 * @param {Pen} pen
 * @param {Tile[]} tiles
 * @param {boolean} inBars
 */
function drawCurves(pen, tiles, inBars) {
  pen.path({ fill: theme.panel }, (path) => tiles.forEach(({ box }) => path.rect(box.x, box.y, box.width, box.height)));
  /** @type {(tile: Tile, side: (a: number, b: number) => number) => Pixel[]} */
  const outline = ({ box, letters }, side) => {
    const middle = box.y + box.height / 2, gap = box.width / (letters.length - (inBars ? 0 : 1));
    const tops = [...letters].flatMap((letter, i) => (inBars ? [i, i + 1] : [i]).map((edge) =>
      /** @type {Pixel} */ ([box.x + edge * gap, middle - (0.46 * box.height * side(0, letter.charCodeAt(0) - zero)) / half])));
    return [[box.x, middle], ...tops, [box.x + box.width, middle]];
  };
  pen.lines({ fill: theme.negative }, ...tiles.map((tile) => outline(tile, Math.min)));
  for (const colour of new Set(tiles.map(({ positive }) => positive))) {
    pen.lines({ fill: colour }, ...tiles.filter(({ positive }) => positive === colour).map((tile) => outline(tile, Math.max)));
  }
}

/**
 * @param {Pen} pen
 * @param {Network["tiles"]} look
 * @param {string} letters of all units after the inputs
 * @param {Place[]} places
 */
export function drawTiles(pen, { kind, points, inputs }, letters, places) {
  const all = inputs + letters, tiles = places.filter(({ layer }) => layer > 0 || inputs).map(({ box, unit }, i) => ({
    box, letters: all.slice(i * points, (i + 1) * points), positive: theme[/** @type {Role} */ (unit.role ?? "positive")],
  }));
  if (kind === "plane") drawPlanes(pen, tiles, Math.sqrt(points));
  else drawCurves(pen, tiles, kind === "rows");
}
