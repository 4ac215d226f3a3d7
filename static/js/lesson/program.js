// The box for what the student's own program printed.

import { saveDraft } from "../check/draft.js";
import { find } from "../common/dom.js";

/** @import { Judge } from "./judge.js" */

/** @param {Judge} judge */
export function connectProgram(judge) {
  /** @type {HTMLTextAreaElement} */
  const box = find("#output");
  box.value = judge.attempt.output ?? "";
  box.addEventListener("input", () => judge.submit({ output: box.value }));
  // "Check my code" opens with the same lines.
  find("#next").addEventListener("click", () => box.value && saveDraft({ values: { output: box.value } }));
}
