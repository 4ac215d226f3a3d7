// The style sheet's colours and sizes, for canvases, which cannot read it themselves.

import { make } from "../common/dom.js";

const roles = /** @type {const} */ ([
  "ink", "muted", "line", "panel", "fog", "low", "high", "run", "gradient", "error", "data", "validation", "test",
  "positive", "negative", "class0", "class1", "class2", "class3", "class4", "class5", "class6",
  "converged", "pin0", "pin1", "pin2", "pin3", "pin4", "pin5", "pin6", "pin7", "pin8",
]);

/** @typedef {typeof roles[number]} Role */
/** @typedef {Record<Role, string> & {font: string, size: number, weight: number, ratio: number}} Theme Weight scales lines and dots, and ratio is the screen's. */

// These stay in the page. Each change to it would make the browser work out its styles again before the next reading.
const probe = document.body.appendChild(make("span", { className: "chart-probe" }));
const swatches = roles.map((role) => {
  const swatch = probe.appendChild(make("span"));
  swatch.style.color = `var(--${role})`;
  return getComputedStyle(swatch);
});

/** @returns {Theme} */
function read() {
  const style = getComputedStyle(probe), colours = Object.fromEntries(roles.map((role, i) => [role, swatches[i].color]));
  const size = parseFloat(style.fontSize);
  const weight = (size / 12.5) * ("present" in document.documentElement.dataset ? 1.2 : 1);
  // ECharts writes the font into an SVG's attributes without escaping its quotes.
  return /** @type {Theme} */ ({ ...colours, font: style.fontFamily.replaceAll('"', "'"), size, weight, ratio: devicePixelRatio });
}

export let theme = read();

/** @type {Set<() => void>} */
export const themeListeners = new Set();

/** Reads the style sheet again, and tells the listeners of any change. */
export function refreshTheme() {
  const fresh = read();
  if (JSON.stringify(fresh) === JSON.stringify(theme)) return;
  theme = fresh;
  for (const listener of themeListeners) listener();
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refreshTheme);
addEventListener("resize", refreshTheme);
new MutationObserver(refreshTheme).observe(document.documentElement, { attributeFilter: ["data-theme", "data-present"] });

/**
 * A colour a share of the way between two others, all written as rgb(…).
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function blend(from, to, share) {
  const [a, b] = [from, to].map((colour) => (colour.match(/[\d.]+/g) ?? []).map(Number));
  return `rgb(${[0, 1, 2].map((k) => Math.round(a[k] + (b[k] - a[k]) * share))})`;
}

/**
 * The colour of a height, from 0 at the bottom of the surface to 1 at the top.
 * @param {number} height
 */
export function heightColour(height) {
  return blend(theme.low, theme.high, height);
}

/** @param {number} pin */
export function pinColour(pin) {
  return theme[/** @type {Role} */ (`pin${pin}`)];
}
