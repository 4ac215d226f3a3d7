// What the pages of activities and homework share: their words, calls, failures and links.

import "../common/page.js";
import { addTexts, find, setText, text } from "../common/dom.js";
import { connectCopyButtons } from "../common/handout.js";
import { getJSON, Refusal, Unavailable } from "../common/net.js";

addTexts("words");

const trouble = find("#trouble");

export const pageLanguage = document.documentElement.lang;

/**
 * Asks the server, in the page's language.
 * @param {string} method
 * @param {string} path
 * @param {{key?: string, json?: unknown, body?: BodyInit, signal?: AbortSignal}} [request]
 */
export function call(method, path, { key, json, body, signal } = {}) {
  const address = new URL(path, document.baseURI);
  address.searchParams.set("lang", pageLanguage);
  return getJSON(address.href, { method, body: body ?? JSON.stringify(json), signal, headers: key ? { Authorization: `Bearer ${key}` } : {} });
}

/** @param {string} id of a template with one element */
export function fromTemplate(id) {
  return /** @type {HTMLElement} */ (find("*", /** @type {HTMLTemplateElement} */ (find(`#${id}`)).content).cloneNode(true));
}

/** @param {string} [message] none takes the last one away */
export function tell(message = "") {
  trouble.hidden = !message;
  setText(find("p", trouble), message);
}

/** @param {unknown} error of a call */
export function explain(error) {
  if (error instanceof Refusal || error instanceof Unavailable) return error.message || text("teach.say.away");
  throw error;
}

/**
 * Does a button's work, one click at a time, and tells of its failure.
 * @param {HTMLElement} button
 * @param {() => unknown} work
 */
export function onPress(button, work) {
  button.addEventListener("click", async () => {
    if (button.getAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    await telling(work);
    button.removeAttribute("aria-disabled");
  });
}

/** @param {() => unknown} work */
export async function telling(work) {
  tell();
  try {
    await work();
  } catch (error) {
    tell(explain(error));
  }
}

find("button", trouble).addEventListener("click", () => tell());
connectCopyButtons();
