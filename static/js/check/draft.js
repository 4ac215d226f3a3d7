// What was typed on "check my code", kept while the tab is open.

import { readSession, writeSession } from "../common/session.js";

/** @typedef {{link?: string, values: Record<string, string>}} Draft Only the output applies beyond the draft's own link. */

/** @param {Draft} draft */
export function saveDraft(draft) {
  writeSession("check", draft);
}

/** @returns {Draft | null} */
export function savedDraft() {
  return readSession("check");
}
