// The list of lessons: what is done, and where to go on.

import "../common/page.js";
import { find, findAll, setText, text } from "../common/dom.js";
import { doneScreens, forget, showProgress } from "./progress.js";
import { forgetWork } from "./work.js";

const resume = find("#resume"), forgetButton = find("#forget"), begin = resume.textContent ?? "";

function show() {
  showProgress();
  const hasBegun = doneScreens().length > 0, screens = findAll("[data-screen]");
  const next = screens.find((dot) => !dot.classList.contains("done"));
  resume.setAttribute("href", (next ?? screens[0]).getAttribute("href") ?? "");
  setText(resume, hasBegun && next ? text("script.resume") : begin);
  forgetButton.hidden = !hasBegun;
}

forgetButton.addEventListener("click", () => {
  if (!confirm(text("script.forget"))) return;
  forget();
  forgetWork();
  show();
  resume.focus();
});
// Back may bring this page from the browser's memory.
addEventListener("pageshow", show);
show();
