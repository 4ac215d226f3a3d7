// This browser's own uploads.

import { find, make, text } from "../common/dom.js";
import { getJSON, Refusal } from "../common/net.js";
import { dateOf } from "../common/shelf.js";
import { activities, uploads } from "../teach/shelves.js";

/** @import { Lab } from "../lab/lab.js" */
/** @import { Upload } from "../teach/shelves.js" */
/** @import { DataDialog } from "./dialog.js" */

/**
 * Warns of the activities, the homework and this browser's drafts that use an upload.
 * @param {string} id
 * @param {string} token
 */
async function whatNeeds(id, token) {
  const titles = activities.all().filter(({ draft }) => JSON.stringify(draft ?? "").includes(id)).map(({ title }) => title || "…");
  try {
    titles.push(...(await getJSON(`api/data/${id}/uses`, { headers: { Authorization: `Bearer ${token}` } })).needed_by);
  } catch (error) {
    // A table that is gone or damaged serves nobody as it is.
    if (!(error instanceof Refusal && error.field === "token")) return text("script.data.needs_unknown");
  }
  return titles.length ? [text("script.data.needed"), ...new Set(titles)].join("\n• ") : "";
}

/**
 * @param {Pick<Lab, "on" | "startAfresh" | "query">} lab
 * @param {DataDialog} dialog
 */
export function connectUploads(lab, dialog) {
  const section = find("#own-uploads");

  /** @param {Upload} upload */
  const remove = async ({ id, token, name }) => {
    if (!confirm(`${text("script.data.confirm", { name })}\n\n${await whatNeeds(id, token)}`.trim())) return;
    try {
      await getJSON(`api/data/${id}?lang=${document.documentElement.lang}`, { method: "DELETE", headers: { Authorization: `Bearer ${token}` } });
    } catch (error) {
      const isGone = error instanceof Refusal && error.field === "data";
      if (!isGone) return dialog.fail(error);
    }
    uploads.remove(id);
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
      make("span", { className: "notes" }, dateOf(upload.time)),
      make("button", { type: "button", className: "delete", onclick: () => remove(upload) }, text("script.data.delete")));
  };

  const list = () => {
    const items = uploads.all().map(itemOf);
    section.hidden = !items.length;
    find("ul", section).replaceChildren(...items);
  };
  dialog.whileShowing("file", list);
}
