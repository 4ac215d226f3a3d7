// This browser's own uploads. The token that deletes one is kept here and nowhere else.

import { find, make, text } from "../common/dom.js";
import { getJSON, Refusal } from "../common/net.js";

/** @import { Lab } from "../lab/lab.js" */
/** @import { DataDialog } from "./dialog.js" */

/** @typedef {{id: string, token: string, name: string, query: string, time?: number}} Upload */

// Servers under different paths of one host share the storage.
const prefix = `downhill-upload ${new URL(document.baseURI).pathname} `;

/** @type {Map<string, Upload>} Where the browser allows no storage, uploads can be deleted until the page is left. */
const unstored = new Map();

/** @param {Upload} upload */
export function remember(upload) {
  try {
    localStorage.setItem(prefix + upload.id, JSON.stringify({ ...upload, time: Date.now() }));
  } catch {
    unstored.set(upload.id, upload);
  }
}

/** @returns {Upload[]} the newest first */
function remembered() {
  try {
    const stored = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix)).map(([, value]) => JSON.parse(value));
    return [...unstored.values(), ...stored.sort((a, b) => b.time - a.time)];
  } catch {
    return [...unstored.values()];
  }
}

/**
 * @param {Lab} lab
 * @param {DataDialog} dialog
 */
export function connectUploads(lab, dialog) {
  const section = find("#own-uploads");

  /** @param {Upload} upload */
  const remove = async ({ id, token, name }) => {
    if (!confirm(text("script.data.confirm", { name }))) return;
    try {
      await getJSON(`api/data/${id}?lang=${document.documentElement.lang}`, { method: "DELETE", headers: { Authorization: `Bearer ${token}` } });
    } catch (error) {
      const isGone = error instanceof Refusal && error.field === "data";
      if (!isGone) return dialog.fail(error);
    }
    if (!unstored.delete(id)) localStorage.removeItem(prefix + id);
    if (lab.query.get("data") === id) dialog.run("");
    list();
    find("#own-choose").focus();
  };

  /** @param {Upload} upload */
  const itemOf = (upload) => {
    const open = () => {
      dialog.element.close();
      dialog.run(upload.query);
    };
    return make("li", { ariaCurrent: String(lab.query.get("data") === upload.id) },
      make("button", { type: "button", className: "quiet", onclick: open }, upload.name),
      make("span", { className: "notes" }, upload.time ? new Date(upload.time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" }) : ""),
      make("button", { type: "button", className: "delete", onclick: () => remove(upload) }, text("script.data.delete")));
  };

  const list = () => {
    const uploads = remembered();
    section.hidden = !uploads.length;
    find("ul", section).replaceChildren(...uploads.map(itemOf));
  };
  dialog.whileShowing("file", list);
}
