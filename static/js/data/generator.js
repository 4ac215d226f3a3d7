// Made-up points of a chosen shape, count and noise.

import { find, findAll } from "../common/dom.js";
import { changed, getJSON } from "../common/net.js";

/** @import { DataDialog } from "./dialog.js" */

/** @param {DataDialog} dialog */
export function connectGenerator(dialog) {
  const form = find("#generator");
  let stopper = new AbortController();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    stopper.abort();
    stopper = new AbortController();
    dialog.tell("");
    const fields = /** @type {HTMLInputElement[]} */ (findAll("[name]", form)).map(({ name, value }) => [name, value.trim()]);
    const query = changed("", { ...Object.fromEntries(fields), seed: Math.floor(1e9 * Math.random()), lang: document.documentElement.lang });
    getJSON(`lab/generate?${query}`, { signal: stopper.signal }).then((reply) => dialog.run(reply.query), (error) => dialog.fail(error));
  });
}
