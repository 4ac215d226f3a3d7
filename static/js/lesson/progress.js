// Which screens are done, kept in the browser. docs/lessons.md describes the format.

import { findAll } from "../common/dom.js";

const key = "downhill.progress", version = 1;

/** @returns {{version?: unknown, done?: unknown} | null} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null; // storage is switched off, or holds something else
  }
}

/** @returns {string[]} */
export function doneScreens() {
  const progress = stored();
  return progress?.version === version && Array.isArray(progress.done) ? progress.done : [];
}

/** @param {string} screen */
export function markDone(screen) {
  const done = [...new Set([...doneScreens(), screen])];
  showProgress(done);
  if (Number(stored()?.version) > version) return; // a later release wrote it, and must find it as it was
  try {
    localStorage.setItem(key, JSON.stringify({ version, done }));
  } catch {
    // The lessons work without a memory.
  }
}

export function forget() {
  localStorage.removeItem(key);
}

/** @param {string[]} done */
export function showProgress(done = doneScreens()) {
  for (const dot of findAll("[data-screen]")) dot.classList.toggle("done", done.includes(dot.dataset.screen ?? ""));
}
