// The buttons that have the server find runs to pin: "Too small, just right, too large", and the race.

import { find, setText } from "../common/dom.js";
import { getJSON, Refusal, retrying } from "../common/net.js";
import { choosePane } from "./panes.js";
import { hiddenBy } from "./spoilers.js";
import { sceneKey } from "./store.js";

/** @import { Lab } from "./lab.js" */

/**
 * @param {Lab} lab
 * @param {import("../common/net.js").Changes} irrelevant settings that change no rate's fate
 */
export function connectSearches(lab, irrelevant) {
  const notice = find("#rates-note");
  let stopper = new AbortController(), toldOf = "";
  const tell = (note = "") => {
    toldOf = sceneKey(lab.query);
    notice.hidden = !note;
    setText(find("span", notice), note);
  };
  // It holds at every rate and step, and its going would move the charts.
  lab.on("input", () => notice.hidden || sceneKey(lab.query) === toldOf || tell());
  find("#rates-dismiss").addEventListener("click", () => tell());
  /** @param {string} route */
  const search = (route) => lab.whenCurrent(async ({ store, query }) => {
    stopper.abort();
    const { signal } = (stopper = new AbortController());
    lab.emit("waiting", true);
    try {
      /** @type {import("../chart/replies.js").Rates} */
      const { changes, note } = await retrying(() => getJSON(store.url(route, irrelevant), { signal }), signal, (outage) => lab.emit("outage", outage));
      lab.emit("outage", undefined);
      if (sceneKey(lab.query) !== store.key) return;
      // A class that is to guess the winner sees the runs at their start.
      lab.change({ ...changes, at: hiddenBy(query).includes("future") ? 0 : "", beat: "" });
      tell(note);
      if (route === "race") choosePane("compare");
    } catch (error) {
      if (error instanceof Refusal) lab.emit("refusal", { field: "", message: error.message });
    } finally {
      if (lab.isCurrent && !signal.aborted) lab.emit("waiting", false);
    }
  });
  for (const route of ["three-rates", "race"]) find(`#${route}`).addEventListener("click", () => search(route));
  lab.on("scene", ({ query }) => find("#race").classList.toggle("absent", hiddenBy(query).includes("zones")));
  find("#cancel").addEventListener("click", () => stopper.abort());
}
