// What every page does: the language and theme switches, and dialogs.

import { find, hit } from "./dom.js";

const root = document.documentElement;

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
}

document.addEventListener("click", (event) => {
  const language = hit(event, ".languages a");
  if (language instanceof HTMLAnchorElement) {
    // The address has moved on since the server wrote this link.
    const address = new URL(location.href);
    address.searchParams.set("lang", language.lang);
    language.href = address.href;
  }
  if (hit(event, "#theme")) switchTheme();
  const opens = hit(event, "[data-opens]")?.dataset.opens;
  if (opens) /** @type {HTMLDialogElement} */ (find(`#${opens}`)).showModal();
  hit(event, "[data-closes]")?.closest("dialog")?.close();
});
