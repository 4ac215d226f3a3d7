// Predicting for new values, by the model at the step on show.

import { find, findAll, setText } from "../common/dom.js";
import { changed, getJSON } from "../common/net.js";

/** @import { Lab } from "../lab/lab.js" */
/** @import { DataDialog } from "./dialog.js" */

/**
 * @param {Lab} lab
 * @param {DataDialog} dialog
 */
export function connectPredictor(lab, dialog) {
  const pane = find("#predictor"), lang = document.documentElement.lang;
  let stopper = new AbortController(), shown = "", timer = 0;

  /**
   * Asks about the picture on show. An earlier question is dropped.
   * @param {string} route
   * @param {string[]} values
   */
  const ask = (route, values) => {
    stopper.abort();
    stopper = new AbortController();
    return getJSON(`lab/${route}?${changed(lab.picture?.query ?? lab.query, { lang, value: values })}`, { signal: stopper.signal });
  };

  const predict = async () => {
    const values = /** @type {HTMLInputElement[]} */ (findAll("[name]", pane)).map(({ value }) => value);
    if (!values.length) return;
    const answer = find("#prediction"), remark = find("#prediction-remark");
    try {
      const reply = await ask("predict", values);
      dialog.tell("");
      setText(answer, reply.answer);
      setText(remark, reply.remark);
    } catch (error) {
      dialog.fail(error);
      if (!(error instanceof DOMException)) for (const stale of [answer, remark]) setText(stale, "");
    }
  };

  dialog.whileShowing("predict", () => ask("predictor", []).then(({ html }) => {
    if (html !== shown) pane.innerHTML = shown = html; // the same boxes keep what was typed in them
    return predict();
  }, (error) => dialog.fail(error)));
  // The pause spares half-typed values a complaint.
  pane.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(predict, 250);
  });
}
