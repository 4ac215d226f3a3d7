// From a file to its preview, and from there to a first run. Nothing is stored before that run is asked for.

import { find, findAll, hit, setText, text } from "../common/dom.js";
import { changed, retrying } from "../common/net.js";
import { uploads } from "../teach/shelves.js";
import { chosen, showChoice } from "./choice.js";
import { onIntake } from "./intake.js";
import { send } from "./send.js";

/** @import { Choice } from "./choice.js" */
/** @import { DataDialog } from "./dialog.js" */

/**
 * Adds a box's items to an option's list, or takes them out.
 * @param {string | null} list
 * @param {HTMLInputElement} box
 */
function toggled(list, box) {
  const items = box.value.split(","), others = list?.split(",").filter((item) => !items.includes(item)) ?? [];
  return (box.checked ? [...others, ...items] : others).join(",");
}

/**
 * @param {DataDialog} dialog
 * @param {string} [accept] the label of the preview's button, on a page where it starts no run
 */
export function connectFile(dialog, accept) {
  const preview = find("#own-preview"), busy = find("#own-busy");
  /** @type {{content: Blob, name: string, options: URLSearchParams, choice?: Choice} | undefined} */
  let file;
  let stopper = new AbortController();

  /** @param {typeof file} next */
  const hold = (next) => {
    stopper.abort();
    file = next;
    find("#own-start").hidden = !!file;
    find("#own-chosen").hidden = !file;
    setText(find("#own-name"), file?.name ?? "");
    preview.replaceChildren();
    preview.hidden = true;
    dialog.tell("");
  };

  /**
   * Gives the reply, or nothing if it failed or was called off.
   * @param {string} route
   * @param {Blob} content
   * @param {URLSearchParams} query
   * @param {string} afterwards what the server does once it has the file
   */
  const post = async (route, content, query, afterwards) => {
    stopper.abort();
    const mine = (stopper = new AbortController());
    const report = (/** @type {number} */ share) => {
      setText(find("#own-doing"), share < 1 ? text("script.data.sending") : afterwards);
      if (share < 1) find("#own-progress").setAttribute("value", String(share));
      else find("#own-progress").removeAttribute("value");
    };
    const attempt = () => send(`lab/${route}?${changed(query, { lang: document.documentElement.lang })}`, content, mine.signal, report);
    report(0);
    dialog.tell("");
    [busy.hidden, preview.inert] = [false, true];
    busy.scrollIntoView({ block: "nearest" });
    try {
      return await retrying(attempt, mine.signal, (outage) => {
        setText(find("#own-doing"), outage.message ? text("script.data.retry_busy") : text("script.data.retry_away"));
        find("#own-progress").removeAttribute("value");
      });
    } catch (error) {
      dialog.fail(error);
      return undefined;
    } finally {
      if (stopper === mine) [busy.hidden, preview.inert] = [true, false];
    }
  };

  /** @param {URLSearchParams} options */
  const read = async (options) => {
    const held = file, focused = document.activeElement?.id;
    const reply = held && await post("preview", held.content, options, text("script.data.reading"));
    if (!held || !reply) {
      // The options on show must be those of the preview that stays.
      for (const option of preview.querySelectorAll("option")) if (option.closest("[data-option]")) option.selected = option.defaultSelected;
      for (const box of preview.querySelectorAll("input")) if (box.dataset.option) box.checked = box.defaultChecked;
      return;
    }
    held.options = options;
    const opened = new Set(findAll("details[open]", preview).map(({ id }) => id)), scrolled = preview.querySelector(".read-aside")?.scrollTop ?? 0;
    preview.innerHTML = reply.html;
    preview.hidden = false;
    const button = document.getElementById("upload-run");
    if (button && accept) setText(button, accept);
    for (const details of findAll("details", preview)) details.toggleAttribute("open", opened.has(details.id));
    preview.querySelector(".read-aside")?.scrollTo(0, scrolled);
    if (document.getElementById("choice")) showChoice(held.choice, (choice) => (held.choice = choice));
    const inUse = focused?.startsWith("read-") && document.getElementById(focused);
    (inUse || find("[data-first]", preview)).focus({ preventScroll: !inUse });
  };

  const run = async () => {
    const held = file, choice = chosen();
    if (!held) return;
    if (!choice.features.length) return dialog.tell(text("script.data.no_features"));
    const reply = await post("upload", held.content, changed(held.options, choice), text("script.data.tuning"));
    if (!reply) return;
    uploads.put({ ...reply, name: held.name });
    hold(undefined);
    dialog.element.close();
    dialog.run(reply.query);
  };

  onIntake(async (content, name) => {
    hold(undefined);
    dialog.show("file");
    const { limit, tooLarge = "" } = find("#own-file").dataset;
    if (content.size > Number(limit)) return dialog.tell(tooLarge);
    // The copy keeps what is stored the same as what was shown, if the file changes in between.
    const bytes = await content.arrayBuffer().catch(() => dialog.tell(text("script.data.unreadable")));
    if (!bytes) return;
    hold({ content: new Blob([bytes]), name, options: new URLSearchParams() });
    await read(new URLSearchParams());
  });

  /** @param {HTMLElement | null} control */
  const answer = (control) => {
    const name = control?.dataset.option;
    if (!file || !name || !(control && "value" in control)) return;
    if (name === "sheet") file.choice = undefined;
    const value = control instanceof HTMLInputElement ? toggled(file.options.get(name), control) : String(control.value);
    // Codes are known by the places of their columns, which another separator moves.
    void read(changed(name === "sheet" ? "" : file.options, { ...(name === "separator" && { missing: "" }), [name]: value }));
  };
  preview.addEventListener("change", (event) => answer(hit(event, "[data-option]")));
  preview.addEventListener("click", (event) => (hit(event, "#upload-run") ? run() : answer(hit(event, "button"))));

  const stop = () => (preview.hidden ? hold(undefined) : stopper.abort());
  find("#own-cancel").addEventListener("click", stop);
  dialog.element.addEventListener("close", () => dialog.element.open || stop());
  find("#own-other").addEventListener("click", () => {
    hold(undefined);
    find("#own-choose").focus();
  });
}
