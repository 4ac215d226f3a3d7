// Handing links and files to people.

import { find, hit, setText, text } from "./dom.js";

const { publicUrl } = document.documentElement.dataset;

/** The app's root as other devices reach it. */
export const publicRoot = publicUrl || document.baseURI;

/** Whether only this computer can open links under it. */
export const isLocalOnly = !publicUrl && /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** Has each button with data-copies copy from the box that it names. */
export function connectCopyButtons() {
  document.addEventListener("click", (event) => {
    const button = hit(event, "[data-copies]");
    if (!button) return;
    /** @type {HTMLInputElement} */ (find(`#${button.dataset.copies}`)).select();
    // The Clipboard API is missing over plain HTTP, which is how a classroom reaches the server.
    if (document.execCommand("copy")) setText(button, text("script.copied"));
  });
}

/**
 * @param {string} name
 * @param {BlobPart} content
 * @param {string} [type] none for text, to whose name browsers would add ".txt"
 */
export function download(name, content, type = "application/octet-stream") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
