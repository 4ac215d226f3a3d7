// What follows from the settings alone: whether α can work, which further settings apply, and the editor's given values.

import { find, findAll, hit, setText } from "../common/dom.js";
import { changed, encode, getJSON } from "../common/net.js";
import { patch } from "../common/patch.js";
import { changeMore, form, reopen, settings, tell } from "./form.js";

const rate = find("#rate"), fields = find("#more-settings");
/** How long typing must pause before the server is asked, in milliseconds. */
const pause = 350;
let shown = encode(settings()), timer = 0;

/** @returns {Promise<boolean>} false if the settings are refused. While the server is away, the last ones stand. */
export async function refreshSetup() {
  clearTimeout(timer);
  const query = encode(settings());
  if (query === shown) return !!rate.firstElementChild;
  const reply = await getJSON(`check/setup?${encode(changed(query, { lang: document.documentElement.lang }))}`).catch(() => null);
  if (query !== encode(settings())) return refreshSetup();
  rate.classList.toggle("stale", !reply);
  if (!reply) return true;
  shown = query;
  const wasOpen = !!rate.querySelector("details[open]");
  rate.innerHTML = reply.rate;
  rate.querySelector("details")?.toggleAttribute("open", wasOpen);
  tell(reply.refused);
  if (reply.refused) return false;
  patch(fields, reply.settings);
  find("#python-given").dataset.code = reply.given.code;
  setText(find("#python-given"), reply.given.shown);
  return true;
}

/** @param {HTMLInputElement} input one of the lab's own controls */
function changesBy(input) {
  const field = /** @type {HTMLElement} */ (input.closest(".field")), { resets = "", companions = "" } = field.dataset;
  const ticked = findAll("input:checked", field).map((box) => /** @type {HTMLInputElement} */ (box).value);
  const value = field.querySelector(".checks") ? ticked : input.type === "checkbox" ? ticked[0] ?? "0" : input.value.trim();
  return {
    ...Object.fromEntries(resets.split(" ").filter(Boolean).map((name) => [name, ""])),
    ...Object.fromEntries(new URLSearchParams(new URLSearchParams(companions).get(input.value) ?? "")),
    alpha: "", // the learner's own stands
    [input.name]: input.name === "hidden" ? value || "none" : value, // left out, an example's own layers would come back
  };
}

export function connectSetup() {
  form.addEventListener("input", (event) => {
    if (hit(event, ".printed, #more-settings")) return;
    clearTimeout(timer);
    timer = setTimeout(refreshSetup, pause);
  });
  find("#model").addEventListener("input", () => changeMore({ loss: "" }));
  fields.addEventListener("change", ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (!input.name) return;
    const changes = changesBy(input);
    // Other columns are other x and y, which the page is drawn with.
    if (["features", "target", "positive"].includes(input.name)) return reopen(encode(changed(settings(), { ...changes, alpha: settings().get("alpha") ?? "" })));
    changeMore(changes);
    void refreshSetup();
  });
}
