// Connects a lesson's screen to its lab. Each kind of task and tool joins in if the page has it.

import { embedded, find, findAll, hit, setText } from "../common/dom.js";
import { lab, panels, stepper } from "../lab/main.js";
import { connectDials, connectOutlier, connectPresets, refillBoxes } from "./controls.js";
import { connectGoal } from "./goal.js";
import { Judge } from "./judge.js";
import { record, showProgress } from "./progress.js";
import { Question } from "./question.js";
import { connectStage, showOutcome } from "./stage.js";
import { connectWalk } from "./walk.js";
import { connectNudge, connectSquares } from "./working.js";
import { connectWorksheet } from "./worksheet.js";

/** @import { Screen } from "./judge.js" */
/** @import { Feedback } from "./question.js" */

/** @type {Screen} */
const screen = embedded("screen");
const root = find("#lesson"), judge = new Judge(lab, screen);

/**
 * @param {string} why the explanation, as HTML that the server has made safe
 * @param {"done" | "seen"} [standing] none where the student gave no answer
 */
function finish(why, standing) {
  find("#why").innerHTML = why;
  root.dataset.done = "";
  find("#next").classList.add("primary");
  showOutcome();
  if (standing && screen.isRecorded) document.querySelector("[aria-current=step]:not(.done)")?.setAttribute("class", standing);
  else if (standing) record(screen.name, standing);
}

connectStage(lab, screen);
const question = screen.unveiled ? new Question(lab, stepper, judge, screen, finish) : undefined;
if (!question) connectGoal(judge, screen, (why) => finish(why, "done"));
refillBoxes(new URLSearchParams(screen.opening));
connectPresets(lab);
connectDials(lab);
if (root.dataset.kind === "squares") connectSquares(lab, panels.fit.plot);
if (root.dataset.kind === "nudge") connectNudge(panels.surface.plot, judge);
if (root.dataset.kind === "outlier") connectOutlier(lab);
if (root.dataset.kind === "walk") connectWalk(lab, panels.surface.plot, judge);
if (root.dataset.kind === "worksheet") connectWorksheet(judge);
// The editor and the check are fetched only on the screen where the student writes the loop.
if (root.dataset.kind === "program") void import("../check/lesson.js").then(({ connectLoop }) => connectLoop(judge));
if (!screen.isRecorded) showProgress();

judge.onReport(({ readout, fullLab }) => {
  findAll("[data-reading]").forEach((reading, i) => setText(reading, readout[i]));
  find("#to-lab").setAttribute("href", `./?${fullLab}`);
});

// Presenter mode goes on to the next screen.
lab.on("draw", ({ query }) => {
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("a[rel], [data-screen], #fresh"))) {
    if (link.search.includes("present") === query.has("present")) continue;
    const address = new URL(link.href);
    if (query.has("present")) address.searchParams.set("present", "1");
    else address.searchParams.delete("present");
    link.href = address.href;
  }
});

// The lab's keys must not step a run that is veiled or has no stepper, or turn the map that a screen depends on.
document.addEventListener("keydown", (event) => {
  const isVeiled = "veiled" in root.dataset, mayStep = !isVeiled && !find(".stepper").hidden;
  const isHarmless = event.code === "KeyP" || ["?", "Tab", "Escape"].includes(event.key) || (!isVeiled && /^[-+=]$/.test(event.key));
  const isAllowed = event.code !== "KeyV" && (mayStep || isHarmless);
  if (!isAllowed) event.stopPropagation();
});

root.addEventListener("click", (event) => {
  const link = hit(event, "a[href^='glossary#']");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  for (const term of findAll("#terms .glossary > div")) term.hidden = `#${term.id}` !== link.hash;
  /** @type {HTMLDialogElement} */ (find("#terms")).showModal();
});

// A link waits for work that has not been stored yet.
addEventListener("click", async (event) => {
  const link = hit(event, "a[href]:not([download], [target])");
  if (!(link instanceof HTMLAnchorElement) || !judge.isUnstored || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await judge.store();
  location.assign(link.href);
});

/** How a live class takes the screen over. docs/lessons.md describes it. */
const player = {
  id: screen.id,
  get choice() {
    return question?.choice;
  },
  lock: (/** @type {boolean} */ isLocked) => question?.lock(isLocked),
  reopen: () => question?.reopen(),
  reveal: (/** @type {Feedback} */ feedback) => (question ? question.reveal(feedback) : finish(feedback.why)),
};
// A module that is loaded later, on lab and lesson pages alike, cannot import this one.
Object.assign(root, { player });

export { lab, panels, player, stepper };
