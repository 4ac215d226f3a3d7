// What the student has done on a screen, kept while the tab is open, so that a reload or another language loses nothing.

import { readSession, writeSession } from "../common/session.js";

const prefix = "downhill.work:";

/**
 * @param {string} name
 * @returns {any} what was kept under that name, or null
 */
export function recall(name) {
  return readSession(prefix + name);
}

/**
 * @param {string} name
 * @param {unknown} work
 */
export function keep(name, work) {
  writeSession(prefix + name, work);
}

export function forgetWork() {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(prefix)) sessionStorage.removeItem(key);
}
