// Values kept while the tab is open. The pages work without them where storage is switched off.

/**
 * @param {string} key
 * @returns {any} what was kept under that key, or null
 */
export function readSession(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function writeSession(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It is only a convenience.
  }
}
