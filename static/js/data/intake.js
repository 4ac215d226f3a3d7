// The ways a file comes in: chosen, dropped or pasted.

import { find, hit, text } from "../common/dom.js";

/** @param {(content: Blob, name: string) => void} take */
export function onIntake(take) {
  /** @type {HTMLInputElement} */
  const input = find("#own-file");
  /** @type {HTMLTextAreaElement} */
  const box = find("#own-cells");
  const root = document.documentElement;
  // A lesson or an embedded lab keeps to its own data.
  const isOffered = () => !find("#own-open").hidden;
  const takeFile = (/** @type {File | undefined} */ file) => file && take(file, file.name);
  const takeCells = (/** @type {string} */ cells) => take(new Blob([cells]), text("script.data.pasted"));

  find("#own-choose").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    takeFile(input.files?.[0]);
    input.value = ""; // or the same file could not be chosen again
  });
  box.addEventListener("input", () => (find("#own-read").hidden = !box.value.trim()));
  find("#own-read").addEventListener("click", () => takeCells(box.value));

  addEventListener("paste", (event) => {
    const field = hit(event, "input[type=text], textarea"), cells = event.clipboardData?.getData("text/plain") ?? "";
    const file = event.clipboardData?.files[0], isTable = /\S\s*[\r\n]\s*\S/.test(cells);
    if (!isOffered() || (field && (field !== box || box.value)) || !(isTable || file)) return;
    event.preventDefault();
    // A spreadsheet also puts a picture of the cells on the clipboard.
    if (isTable) takeCells(cells);
    else takeFile(file);
  });

  const carriesFile = (/** @type {DragEvent} */ event) => isOffered() && !!event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    root.classList.add("dropping");
  });
  addEventListener("dragleave", () => root.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    root.classList.remove("dropping");
    if (!carriesFile(event)) return;
    event.preventDefault();
    takeFile(event.dataTransfer?.files[0]);
  });
}
