// The verdict, and the fix on offer.

import { find, setAttribute, setText } from "../common/dom.js";
import { getJSON, retrying } from "../common/net.js";
import { holdHeightInDrags } from "./steady.js";

/** @import { Advice, Frame } from "../chart/replies.js" */
/** @import { Lab } from "./lab.js" */

/** @param {Lab} lab */
export function connectVerdict(lab) {
  const bar = find("#verdict-bar"), verdict = find("#verdict"), remarks = find("#remarks"), button = find("#fix");
  /** @type {Frame | undefined} */
  let advised;
  /** @type {Promise<Advice | undefined> | undefined} */
  let advice;
  let timer = 0, stopper = new AbortController(), isAwaited = false;

  const ask = () => {
    if (advice || !lab.picture) return advice;
    const { store, frame } = lab.picture, { signal } = stopper;
    const url = store.url("advice", { alpha: frame.alpha });
    // An outage is told only to a user who has pressed the button.
    advice = retrying(() => getJSON(url, { signal }), signal, (outage) => isAwaited && lab.emit("outage", outage)).catch(() => undefined).then((/** @type {Advice | undefined} */ reply) => {
      if (signal.aborted) return undefined;
      button.hidden = !reply?.changes;
      setText(button, reply?.label ?? "");
      return reply;
    });
    return advice;
  };

  holdHeightInDrags(lab, bar);
  lab.on("scene", () => (button.hidden = true));
  lab.on("draw", ({ frame }) => {
    if (frame === advised) return;
    advised = frame;
    setAttribute(bar, "data-fate", frame.verdict);
    bar.toggleAttribute("data-fixable", frame.fixable);
    setAttribute(verdict, "data-verdict", frame.verdict);
    setText(verdict, frame.sentence);
    setText(remarks, frame.remarks.join(" "));

    clearTimeout(timer);
    if (advice) {
      stopper.abort();
      [stopper, advice] = [new AbortController(), undefined];
    }
    // The button stays through a drag rather than flicker; a click always waits for the fix of the run on show.
    if (!frame.fixable) button.hidden = true;
    else if (!button.parentElement?.hidden) timer = setTimeout(ask, 100);
  });

  button.addEventListener("click", () => lab.whenCurrent(async () => {
    isAwaited = true;
    const changes = (await ask())?.changes;
    isAwaited = false;
    if (lab.isCurrent) lab.emit("outage", undefined);
    if (!changes) return;
    lab.change({ ...changes, at: "", beat: "", ...("scale" in changes && { window: "" }) });
    find("#alpha-slider").focus({ preventScroll: true });
  }));
}
