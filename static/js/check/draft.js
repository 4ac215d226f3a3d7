// What was typed on "check my code", kept while the tab is open.

/** @typedef {{link?: string, values: Record<string, string>}} Draft Only the output applies beyond the draft's own link. */

/** @param {Draft} draft */
export function saveDraft(draft) {
  sessionStorage.setItem("check", JSON.stringify(draft));
}

/** @returns {Draft | null} */
export function savedDraft() {
  return JSON.parse(sessionStorage.getItem("check") ?? "null");
}
