// What the student has done on a screen, kept while the tab is open, so that a reload or another language loses nothing.

const prefix = "downhill.work:";

/**
 * @param {string} name
 * @returns {any} what was kept under that name, or null
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(prefix + name) ?? "null");
  } catch {
    return null; // storage is switched off
  }
}

/**
 * @param {string} name
 * @param {unknown} work
 */
export function keep(name, work) {
  try {
    sessionStorage.setItem(prefix + name, JSON.stringify(work));
  } catch {
    // The lessons work without a memory.
  }
}

export function forgetWork() {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(prefix)) sessionStorage.removeItem(key);
}
