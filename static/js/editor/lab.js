// The screen's lab: its settings, what students see and may change, and what the server makes of it.

import { find, findAll, make, setText, text } from "../common/dom.js";
import { changed, encode, Refusal, retrying } from "../common/net.js";
import { call, explain, fromTemplate, tell } from "../teach/page.js";
import { uploads } from "../teach/shelves.js";
import { labOf, listed, replaceTable, setListed, trimmed } from "./draft.js";
import { askInLab } from "./frames.js";

/** @import { Editor } from "./editor.js" */

/** Typing in a bound must pause for this long before it is proved, in milliseconds. */
const pause = 250;

/** @param {Editor} editor */
export function connectLab(editor) {
  followWithReviews(editor);
  const showAll = () => {
    const { review } = editor;
    setText(find("#run"), review?.refused || review?.run || "");
    find("#run").className = review?.refused ? "error" : "";
    const figures = Object.entries(review?.figures ?? {}).map(([name, value]) => `{{.${name}}} = ${value}`).join(";  ");
    setText(find("#figures"), figures && text("teach.say.figures", { figures }));
    showBoxes(editor, "panels", "show", review?.panels);
    showBoxes(editor, "sights", "see", review?.sights);
    showBoxes(editor, "controls", "show", review?.controls);
    showBoxes(editor, "spoilers", "hide", review?.spoilers);
    for (const row of findAll("#extras li")) setText(find("span", row), review?.extras?.[row.dataset.key ?? ""]?.[Number(row.dataset.place)] ?? "");
  };
  editor.on("show", () => listExtras(editor));
  editor.on("show", showAll);
  editor.on("review", showAll);

  find("#change-lab").addEventListener("click", () => {
    const { screen } = editor, display = { show: listed(screen, "show").join(","), hide: listed(screen, "hide").join(",") };
    const missing = editor.review?.lacksTable && new URLSearchParams(screen.lab).get("data");
    askInLab(text("teach.say.set_up"), changed(missing ? "" : screen.lab, { show: "", hide: "" }), (query) => {
      const table = query.get("data");
      if (missing && table && uploads.get(table) && confirm(text("teach.say.same_table"))) replaceTable(editor.draft, missing, table);
      else screen.lab = encode(changed(labOf(query), display));
      editor.reshaped();
    });
  });
}

/**
 * Lists what a copied screen has that the form cannot add. Each can be removed, and a button relabelled.
 * @param {Editor} editor
 */
function listExtras(editor) {
  const { screen } = editor, keys = /** @type {const} */ (["preset", "pins", "readout"]);
  find("#extras").replaceChildren(...keys.flatMap((key) => (screen[key] ?? []).map((extra, place, list) => {
    const row = fromTemplate("extra-row");
    Object.assign(row.dataset, { key, place });
    if (typeof extra === "string") find("input", row).remove();
    else editor.bind(/** @type {HTMLInputElement} */ (find("input", row)), `preset.${extra.name}`);
    find("button", row).onclick = () => {
      list.splice(place, 1);
      editor.reshaped();
    };
    return row;
  })));
}

/**
 * @param {Editor} editor
 * @param {string} id
 * @param {"show" | "see" | "hide"} setting
 * @param {import("./replies.js").Option[]} [options]
 */
function showBoxes(editor, id, setting, options = []) {
  const group = find(`#${id}`);
  /** @type {HTMLInputElement[]} */
  const present = findAll("input", group);
  // A box that stays keeps its focus, and the click that has begun on it.
  for (const box of present) if (!options.some(({ name }) => name === box.value)) box.parentElement?.remove();
  options.forEach(({ name, label }, i) => {
    const box = present.find(({ value }) => value === name) ?? make("input", { type: "checkbox", value: name });
    if (!box.isConnected) group.insertBefore(make("label", {}, box, label), group.children[i] ?? null);
    const { screen } = editor;
    box.checked = listed(screen, setting).includes(name) || (id === "controls" && !!screen.free?.includes(name));
    box.onchange = () => {
      if (id === "controls") screen.free = screen.free?.filter((other) => other !== name);
      setListed(screen, setting, name, box.checked);
      if (!listed(screen, "show").length) { // a link that names no part shows them all
        setListed(screen, "show", name, (box.checked = true));
        tell(text("teach.say.show_something"));
      }
      editor.edited();
    };
  });
}

/**
 * Asks for a review whenever anything but a text has changed. The latest state wins.
 * @param {Editor} editor
 */
function followWithReviews(editor) {
  let asked = "", timer = 0, stopper = new AbortController();
  /** @type {unknown} */
  let reviewed;

  /** @param {AbortSignal} signal */
  const ask = async (signal) => {
    const request = { json: trimmed(editor.draft, [editor.screen]), signal };
    try {
      editor.reviewed(await retrying(() => call("POST", "teach/draft/review", request), signal, (outage) => setText(find("#run"), explain(outage))));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      editor.reviewed({ refused: error.message });
    }
    find("#screen").removeAttribute("aria-busy");
  };

  const follow = () => {
    const { screen } = editor, state = JSON.stringify({ ...trimmed(editor.draft, [screen]).screen[0], texts: null });
    if (state === asked) return;
    asked = state;
    if (screen !== reviewed) editor.review = undefined;
    reviewed = screen;
    find("#screen").setAttribute("aria-busy", "true");
    stopper.abort();
    stopper = new AbortController();
    clearTimeout(timer);
    timer = setTimeout(ask, editor.review ? pause : 0, stopper.signal);
  };
  editor.on("show", follow);
  editor.on("edit", follow);
}
