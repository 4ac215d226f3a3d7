// The share dialog's button that saves the run as an animated picture.

import { find, setText, text } from "../common/dom.js";
import { download } from "../common/handout.js";
import { Refusal, Unavailable } from "../common/net.js";

/** @import { Lab } from "./lab.js" */

/** @param {Lab} lab */
export function connectFilmButton(lab) {
  const button = find("#save-film"), status = find("#film-status");
  /** @type {AbortController | undefined} */
  let filming;
  find("#share").addEventListener("close", () => {
    filming?.abort();
    setText(status, "");
  });
  button.addEventListener("click", () => lab.whenCurrent(async (picture) => {
    if (filming) return;
    const { signal } = (filming = new AbortController()), label = button.textContent ?? "";
    const tell = (/** @type {number} */ share) => setText(button, text("script.filming", { percent: Math.round(100 * share) }));
    tell(0);
    setText(status, "");
    try {
      const { film } = await import("../film/film.js");
      download("downhill.gif", await film(picture, signal, tell), "image/gif");
      setText(status, text("script.filmed"));
    } catch (error) {
      if (signal.aborted) return;
      const isFromServer = error instanceof Refusal || error instanceof Unavailable;
      setText(status, (isFromServer && error.message) || text("script.not_filmed"));
      if (!isFromServer) throw error;
    } finally {
      filming = undefined;
      setText(button, label);
    }
  }));
}
