// The form: its settings as a query, its refusals, and its draft.

import { find, findAll, setText } from "../common/dom.js";
import { changed } from "../common/net.js";
import { savedDraft, saveDraft } from "./draft.js";

/** @type {HTMLFormElement} */
export const form = find("#check");

/** @param {string} name */
export function control(name) {
  return /** @type {HTMLInputElement} */ (find(`#${name}`));
}

/**
 * Turns numbers as they stand in a program or a spreadsheet into a link's list.
 * @param {string} typed
 */
function list(typed) {
  const bare = typed.replace(/^.*=|[\w.]*\(|[[\])]/g, " ").replaceAll("，", ", ").trim();
  const items = bare.split(/\s*;\s*|,\s+|,$|\s+/).filter(Boolean);
  // A comma inside one of several items is a decimal one, which the server reads between semicolons.
  return items.join(items.some((item) => item.includes(",")) ? ";" : ",");
}

/** @param {string} typed a line for each feature, or one feature as a column */
function features(typed) {
  const lines = typed.split("\n").map(list).filter(Boolean);
  return lines.some((line) => /[,;]/.test(line)) ? lines : [list(typed)];
}

export function isOwnData() {
  return ["x", "y"].some((name) => control(name).value !== control(name).defaultValue);
}

export function settings() {
  const source = isOwnData() ? changed("", { x: features(control("x").value), y: list(control("y").value) }) : form.dataset.source;
  return changed(`${source}&${control("more").value.trim()}`, { model: control("model").value, alpha: control("alpha").value });
}

/** @param {{field: string, error: string} | null} refusal null clears the last one */
export function tell(refusal) {
  for (const place of findAll(".error", form)) setText(place, "");
  for (const invalid of findAll("[aria-invalid]", form)) invalid.ariaInvalid = null;
  if (!refusal) return;
  const name = form.elements.namedItem(refusal.field) ? refusal.field : "more";
  if (name === "more") /** @type {HTMLDetailsElement} */ (find("details", form)).open = true;
  setText(find(`#${name}-error`), refusal.error);
  control(name).ariaInvalid = "true";
  control(name).focus();
}

const names = ["model", "alpha", "x", "y", "more", "output"];

/** The address without its language, which a draft outlives. */
function link() {
  return changed(location.search, { lang: "" }).toString();
}

/**
 * Opens an example with its own settings, and keeps only the pasted output.
 * @param {string} id
 */
export function openExample(id) {
  const output = control("output").value;
  form.reset();
  control("output").value = output;
  location.assign(`check?data=${id}`);
}

/** Keeps what was typed through a reload, another language or another example. */
export function keepDraft() {
  addEventListener("pagehide", () => {
    const values = Object.fromEntries(names.map((name) => [name, control(name).value]));
    saveDraft({ link: link(), values });
  });
  const draft = savedDraft();
  for (const name of draft?.link === link() ? names : ["output"]) control(name).value = draft?.values[name] ?? "";
  if (isOwnData()) control("example").value = "";
}
