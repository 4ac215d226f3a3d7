// The units' own small pictures, from the letters that the server sends.

import { channels, enlarge, fullLevel, levelAt } from "../chart/shade.js";
import { theme } from "../chart/theme.js";

/** @import { PathMark } from "../chart/layer.js" */
/** @import { Pen, Pixel, Rect } from "../chart/pen.js" */
/** @import { Network, Step } from "../chart/replies.js" */
/** @import { Role } from "../chart/theme.js" */
/** @import { Place } from "./places.js" */

/** @typedef {{box: Rect, letters: string, positive: string}} Tile */

/**
 * The red, green and blue of each level, from the most negative.
 * @param {string} positive
 */
function paletteOf(positive) {
  const [low, middle, high] = [theme.negative, theme.panel, positive].map(channels);
  return Array.from({ length: 2 * fullLevel + 1 }, (_, i) =>
    middle.map((plain, k) => Math.round(plain + ((i < fullLevel ? low : high)[k] - plain) * 0.9 * Math.abs(i / fullLevel - 1))));
}

/**
 * @param {Pen} pen
 * @param {Tile[]} tiles all of one size
 */
function drawPlanes(pen, tiles) {
  const side = Math.sqrt(tiles[0].letters.length);
  const palettes = Object.fromEntries([...new Set(tiles.map(({ positive }) => positive))].map((colour) => [colour, paletteOf(colour)]));
  pen.pixels({
    draw(context) {
      const image = new ImageData(side, side * tiles.length), { data } = image;
      let byte = 0;
      for (const { letters, positive } of tiles) {
        const palette = palettes[positive];
        for (let point = 0; point < letters.length; point++) {
          const colour = palette[levelAt(letters, point) + fullLevel];
          for (let k = 0; k < 3; k++) data[byte++] = colour[k];
          data[byte++] = 255;
        }
      }
      enlarge(context, image, tiles.map(({ box }) => box));
    },
    asPaths: () => tiles.flatMap((tile) => [...new Set(tile.letters)].map((letter) =>
      cellsOf(tile, side, letter, `rgb(${palettes[tile.positive][levelAt(letter, 0) + fullLevel]})`))),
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
  const width = box.width / side, height = box.height / side, points = [...letters].flatMap((own, i) => (own === letter ? [i] : []));
  return {
    fill: colour, stroke: colour, width: 0.5, opacity: 1, dash: [],
    trace: (path) => points.forEach((i) => path.rect(box.x + (i % side) * width, box.y + Math.floor(i / side) * height, width, height)),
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
      /** @type {Pixel} */ ([box.x + edge * gap, middle - (0.46 * box.height * side(0, levelAt(letter, 0))) / fullLevel])));
    return [[box.x, middle], ...tops, [box.x + box.width, middle]];
  };
  pen.lines({ fill: theme.negative }, ...tiles.map((tile) => outline(tile, Math.min)));
  for (const colour of new Set(tiles.map(({ positive }) => positive))) {
    pen.lines({ fill: colour }, ...tiles.filter(({ positive }) => positive === colour).map((tile) => outline(tile, Math.max)));
  }
}

/**
 * Each unit's picture, from the first input. Inputs may have none, and outputs have finer ones where the data chart does.
 * @param {Network} network
 * @param {Step} step
 */
export function lettersOf({ layers, tiles: { points, inputs } }, { wiring, model: { chances = [] } }) {
  /** @type {(letters: string, count: number) => string[]} */
  const cut = (letters, count) => Array.from({ length: count }, (_, i) => letters.slice(i * points, (i + 1) * points));
  return [...cut(inputs, layers[0].length), ...cut(wiring?.tiles ?? "", layers.slice(1).flat().length - chances.length), ...chances];
}

/**
 * @param {Pen} pen
 * @param {Network} network
 * @param {Step} step
 * @param {Place[]} places
 */
export function drawTiles(pen, network, step, places) {
  const { kind } = network.tiles, tiles = lettersOf(network, step).flatMap((letters, i) =>
    (letters ? { box: places[i].box, letters, positive: theme[/** @type {Role} */ (places[i].unit.role ?? "positive")] } : []));
  if (kind !== "plane") return drawCurves(pen, tiles, kind === "rows");
  for (const size of new Set(tiles.map(({ letters }) => letters.length))) drawPlanes(pen, tiles.filter(({ letters }) => letters.length === size));
}
