// A goal: where each of its needs stands, and the moment that it is met.

import { find, findAll, make, setText, text } from "../common/dom.js";

/** @import { Judge } from "./judge.js" */

/** A slider that only sweeps past the goal has not met it. In milliseconds. */
const rest = 400;

/**
 * @param {Judge} judge
 * @param {() => void} finish
 */
export function connectGoal(judge, finish) {
  const rows = findAll("[data-need]"), remarks = document.getElementById("tool-remarks");
  const announcer = find("#goal").appendChild(make("p", { className: "unseen", role: "status" }));
  let timer = 0;

  const succeed = () => {
    setText(announcer, text("script.goal_met"));
    finish();
  };

  judge.onReport((report) => {
    report.needs.forEach(({ value, met }, i) => {
      setText(find("b", rows[i]), value);
      rows[i].dataset.need = met ? "met" : "unmet";
    });
    if (remarks?.textContent !== report.remarks.join("")) remarks?.replaceChildren(...report.remarks.map((remark) => make("p", {}, remark)));
    clearTimeout(timer);
    if (report.met && find("#outcome").hidden) timer = setTimeout(succeed, rest);
  });
  document.getElementById("final")?.addEventListener("click", () => judge.submit({ final: true }));
}
