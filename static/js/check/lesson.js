// A lesson's bench for writing the loop: the editor, what the program printed, and its path.

import { Panel } from "../chart/panel.js";
import { embedded, find } from "../common/dom.js";
import { changed, encode, getJSON } from "../common/net.js";
import { Editor } from "../python/editor.js";
import { saveDraft } from "./draft.js";
import { drawPaths } from "./paths.js";

/** @import { Judge, Screen } from "../lesson/judge.js" */

/** @param {Judge} judge */
export function connectLoop(judge) {
  /** @type {HTMLTextAreaElement} */
  const box = find("#output");
  /** @type {Screen} */
  const screen = embedded("screen");
  const panel = new Panel("path"), settings = encode(changed(screen.opening, { lang: document.documentElement.lang }));
  let drawn = "", hasRun = false;

  const submit = () => judge.submit({ output: box.value });
  if (box.value) submit(); // typed while this script was on its way
  else box.value = judge.attempt.output ?? "";
  box.addEventListener("input", submit);
  // "Check my code" opens with the same lines.
  document.getElementById("to-check")?.addEventListener("click", () => box.value && saveDraft({ values: { output: box.value } }));

  /** @type {(output: string, isWhole: boolean) => void} */
  const take = (output, isWhole) => {
    box.value = output;
    hasRun = isWhole;
    judge.submit({ output: isWhole ? output : "" });
  };
  void new Editor(`python:${screen.name}`, { take });

  // The right path would give the answer away, so the student's is drawn alone.
  judge.onReport(async () => {
    const body = judge.attempt.output ?? "";
    if (hasRun) find("#tool-remarks").scrollIntoView({ block: "nearest" });
    hasRun = false;
    if (body === drawn) return;
    drawn = body;
    const reply = body.trim() && await getJSON(`check/report?${settings}`, { method: "POST", body }).catch(() => null); // the remarks tell why
    if (body !== drawn) return;
    panel.element.hidden = !reply?.comparison;
    if (reply?.comparison) drawPaths(panel.plot, { ...reply.comparison, trails: reply.comparison.trails.slice(-1) });
  });
}
