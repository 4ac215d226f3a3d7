// Pinned runs and their table.

import { find, findAll, hit, setAttribute, setText } from "../common/dom.js";
import { changed, encode } from "../common/net.js";
import { holdHeightInDrags } from "./steady.js";

/** @import { Lab, Picture } from "./lab.js" */

/** In milliseconds. Back brings the pins back after that too. */
const noticeLasts = 15000;

/** The shortest race has four pins, and the table has one more row for the run in hand. */
const manyRows = 5;

/** @param {Picture} picture */
const isPinned = ({ runs }) => runs.at(-1)?.pin !== -1;

/**
 * The second click of a double click. The first has moved other things under the pointer.
 * @param {MouseEvent} event
 */
const isRepeat = (event) => event.detail > 1;

/**
 * Tells of pins that went with another change, such as a new example, and offers them back.
 * @param {Lab} lab
 * @returns {() => void} to be called where the user means them to go
 */
function announceLosses(lab) {
  const notice = find("#pins-lost"), words = find("[data-says]", notice);
  /** @type {Picture | undefined} */
  let latest;
  /** @type {URLSearchParams | undefined} */
  let restored;
  let isExpected = false, timer = 0;
  /** @param {URLSearchParams} [query] that had the pins */
  const offer = (query) => {
    restored = query;
    notice.hidden = !query;
    setText(words, (query && words.dataset.says) ?? "");
    clearTimeout(timer);
    if (query) timer = setTimeout(offer, noticeLasts);
  };
  /** @param {Picture} picture */
  const runsOf = ({ scene }) => scene.pins.map((pin) => `${pin.identity} ${pin.frame.alpha}`);

  lab.on("scene", (picture) => {
    const isLost = latest && picture.scene.keptFromPins.length && runsOf(latest).some((run) => !runsOf(picture).includes(run));
    if (isLost && !isExpected) offer(latest?.query);
  });
  lab.on("draw", (picture) => {
    latest = picture;
    isExpected &&= !lab.isCurrent;
  });
  const expectLoss = () => {
    isExpected = true;
    offer();
  };
  lab.on("visit", expectLoss);
  find("#pins-dismiss").addEventListener("click", () => offer());
  find("#pins-back").addEventListener("click", () => {
    const query = restored;
    expectLoss();
    if (query) lab.open(query);
  });
  return expectLoss;
}

/** @param {Lab} lab */
export function connectCompare(lab) {
  const root = find("#lab"), panel = find("#compare"), pin = find("#pin"), expectLoss = announceLosses(lab);

  pin.addEventListener("click", (event) => isRepeat(event) || lab.whenCurrent((picture) => {
    if (!isPinned(picture)) lab.change({ pin: [...picture.query.getAll("pin"), encode(changed(picture.scene.pin, { alpha: picture.frame.alpha }))] });
  }));
  panel.addEventListener("click", (event) => {
    const which = hit(event, "[data-unpin]")?.dataset.unpin, gone = lab.picture?.scene.pins[Number(which)]?.number;
    if (!which || isRepeat(event)) return;
    pin.focus({ preventScroll: true });
    lab.whenCurrent(({ query, scene }) => {
      // The others note their marks, or they would move up to those set free.
      const others = scene.pins.flatMap(({ number, colour }, i) => (number === gone ? [] : [encode(changed(query.getAll("pin")[i], { number, colour }))]));
      expectLoss();
      lab.change({ pin: which === "all" ? [] : others });
    });
  });

  /** @type {{row: HTMLElement, cells: HTMLElement[]}[]} */
  let rows = [];
  holdHeightInDrags(lab, panel);
  lab.on("scene", () => (rows = findAll("tbody tr", panel).map((row) => ({ row, cells: findAll("th, td", row) }))));
  lab.on("draw", (picture) => {
    setAttribute(pin, "aria-disabled", String(isPinned(picture)));
    rows.at(-1)?.row.classList.toggle("is-pinned", isPinned(picture));
    root.classList.toggle("many-runs", !panel.hidden && rows.length >= manyRows);
    const frames = rows.map((_, i) => picture.pins[i]?.frame ?? picture.frame);
    panel.classList.toggle("counts-evaluations", frames.some(({ summary: [, steps, evaluations] }) => steps !== evaluations));
    rows.forEach(({ row, cells }, i) => {
      const frame = frames[i];
      setAttribute(row, "data-fate", frame.verdict);
      [frame.heading, ...frame.summary].forEach((content, k) => setText(cells[k], content));
    });
  });
}
