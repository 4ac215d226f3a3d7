// A panel's charts, with the dialog that saves them and lists their numbers.

import { find, make, text } from "../common/dom.js";
import { echartsLoaded } from "./backdrop.js";
import { Plot } from "./plot.js";
import { themeListeners } from "./theme.js";

export class Panel {
  /** @type {Plot[]} */
  plots = [];
  #holder;
  #name;

  /** @param {string} name as given to views.ChartPanel */
  constructor(name) {
    this.#name = name;
    this.#holder = find(`#${name}`);
    this.element = find(`#${name}-panel`);
    find(`#${name}-save`).addEventListener("click", () => echartsLoaded.then(() => this.#openDialog()));
    this.setCount(1);
  }

  get plot() {
    return this.plots[0];
  }

  /** @param {number} count */
  setCount(count) {
    for (const spare of this.plots.splice(count)) spare.dispose();
    while (this.plots.length < count) {
      const element = make("div", { className: "plot", role: "img", ariaLabel: this.#holder.dataset.alternative });
      this.plots.push(new Plot(this.#holder.appendChild(element)));
    }
  }

  #openDialog() {
    const dialog = /** @type {HTMLDialogElement} */ (find("#chart-dialog"));
    const fill = () => find("#chart-tables").replaceChildren(...this.plots.flatMap((plot) => [this.#saveLinks(plot), ...keyOf(plot), tableOf(plot)]));
    fill();
    themeListeners.add(fill); // the key is written in the theme's colours
    dialog.addEventListener("close", () => themeListeners.delete(fill), { once: true });
    dialog.showModal();
  }

  /** @param {Plot} plot */
  #saveLinks(plot) {
    const links = /** @type {const} */ (["png", "svg"]).map((format) => {
      const link = make("a", { className: "button", download: `downhill-${this.#name}.${format}`, href: "#" });
      link.append(text(format === "png" ? "script.save_png" : "script.save_svg"));
      link.addEventListener("click", () => (link.href = plot.picture(format)));
      return link;
    });
    return make("p", { className: "save" }, ...links);
  }
}

/** @param {Plot} plot */
function keyOf(plot) {
  return plot.key.map(({ words, colour = "" }) => {
    const line = make("p", { className: "key" }, words);
    line.style.color = colour;
    return line;
  });
}

/** @param {Plot} plot */
function tableOf(plot) {
  const { heads, rows } = plot.readings();
  const used = heads.map((_, k) => k).filter((k) => rows.some(({ cells }) => cells[k]));
  return make("table", {},
    make("thead", {}, make("tr", {}, ...used.map((k) => make("th", { scope: "col" }, heads[k])))),
    make("tbody", {}, ...rows.map(({ cells }) => make("tr", {}, ...used.map((k) => make("td", {}, cells[k] ?? ""))))));
}
