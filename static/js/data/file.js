// From a file to its preview, and from there to a first run. Nothing is stored before that run is asked for.

import { find, hit, setText, text } from "../common/dom.js";
import { changed, Unavailable } from "../common/net.js";
import { chosen, showChoice } from "./choice.js";
import { onIntake } from "./intake.js";
import { send } from "./send.js";
import { remember } from "./uploads.js";

/** @import { DataDialog } from "./dialog.js" */

/** @param {DataDialog} dialog */
export function connectFile(dialog) {
  const preview = find("#own-preview"), busy = find("#own-busy"), again = find("#own-again");
  /** @type {{content: Blob, name: string, options: URLSearchParams} | undefined} */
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
    report(0);
    dialog.tell("");
    [busy.hidden, again.hidden, preview.inert] = [false, true, true];
    busy.scrollIntoView({ block: "nearest" });
    try {
      return await send(`lab/${route}?${changed(query, { lang: document.documentElement.lang })}`, content, mine.signal, report);
    } catch (error) {
      dialog.fail(error);
      if (stopper === mine) again.hidden = !(preview.hidden && error instanceof Unavailable);
      return undefined;
    } finally {
      if (stopper === mine) [busy.hidden, preview.inert] = [true, false];
    }
  };

  /** @param {URLSearchParams} options */
  const read = async (options) => {
    const held = file, focused = document.activeElement?.id, wasOpen = !!preview.querySelector("details[open]");
    const reply = held && await post("preview", held.content, options, text("script.data.reading"));
    if (!held || !reply) {
      // The options on show must be those of the preview that stays.
      for (const option of preview.querySelectorAll("option")) if (option.closest("[data-option]")) option.selected = option.defaultSelected;
      return;
    }
    held.options = options;
    preview.innerHTML = reply.html;
    preview.hidden = false;
    find("#reading").toggleAttribute("open", wasOpen);
    if (document.getElementById("choice")) showChoice();
    ((focused?.startsWith("read-") && document.getElementById(focused)) || find("[data-first]", preview)).focus({ preventScroll: true });
  };

  const run = async () => {
    const held = file, choice = chosen();
    if (!held) return;
    if (!choice.features.length) return dialog.tell(text("script.data.no_features"));
    const reply = await post("upload", held.content, changed(held.options, choice), text("script.data.tuning"));
    if (!reply) return;
    remember({ ...reply, name: held.name });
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
    if (!file || !name || !(control instanceof HTMLSelectElement || control instanceof HTMLButtonElement)) return;
    void read(changed(name === "sheet" ? "" : file.options, { [name]: control.value }));
  };
  preview.addEventListener("change", (event) => answer(hit(event, "select")));
  preview.addEventListener("click", (event) => (hit(event, "#upload-run") ? run() : answer(hit(event, "button"))));
  again.addEventListener("click", () => read(new URLSearchParams()));

  const stop = () => (preview.hidden ? hold(undefined) : stopper.abort());
  find("#own-cancel").addEventListener("click", stop);
  dialog.element.addEventListener("close", () => dialog.element.open || stop());
  find("#own-other").addEventListener("click", () => {
    hold(undefined);
    find("#own-choose").focus();
  });
}
