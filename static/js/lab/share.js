// The share dialog: link, QR code, exports and embedding.

import { find, findAll, make, setText, text } from "../common/dom.js";
import { connectCopyButtons, isLocalOnly, publicRoot } from "../common/handout.js";
import { changed, encode, getJSON, Refusal, retrying } from "../common/net.js";
import { withOwnData } from "./pins.js";

/** @import { Lab, Picture } from "./lab.js" */
/** @import { Stepper } from "./stepper.js" */

/** @type {HTMLSelectElement} */
const runMenu = find("#export-run");

/**
 * @param {string} selector
 * @param {string} value
 */
function fill(selector, value) {
  /** @type {HTMLInputElement} */ (find(selector)).value = value;
}

/** @param {URLSearchParams} query */
function writeEmbedCode(query) {
  const parts = /** @type {HTMLInputElement[]} */ (findAll("#embed-parts :checked")).map((box) => box.value);
  const src = `${publicRoot}embed?${encode(changed(query, { show: parts.join(","), present: "", simple: "" }))}`;
  const code = make("iframe", { width: "100%", height: "640", title: document.title }).outerHTML.replace("<iframe", () => `<iframe src="${src.replaceAll("&", "&amp;")}"`);
  // A link that names no part shows them all.
  fill("#embed-code", parts.length ? code : "");
  setText(find("#embed-error"), parts.length ? "" : (find("#embed-error").dataset.says ?? ""));
  find('[data-copies="embed-code"]').toggleAttribute("disabled", !parts.length);
}

/**
 * @param {string} run its settings
 * @param {boolean} isCheckable
 */
function linkExports(run, isCheckable) {
  const query = new URLSearchParams(run);
  for (const [id, route] of [["export-csv", "export/run.csv"], ["export-model", "export/model.csv"], ["export-py", "export/run.py"], ["export-torch", "export/run_torch.py"], ["to-check", "check"]]) {
    find(`#${id}`).setAttribute("href", `${route}?${run}`);
  }
  for (const id of ["export-model", "export-torch"]) find(`#${id}`).hidden = query.has("surface") || query.has("formula");
  find("#to-check").hidden = !isCheckable;
}

function linkChosenRun() {
  linkExports(runMenu.value, runMenu.selectedOptions[0].hasAttribute("data-checkable"));
}

/**
 * @param {Picture["frame"]} frame
 * @param {URLSearchParams} settings
 */
function runOption({ heading, checkable }, settings) {
  const option = new Option(heading, encode(settings));
  option.toggleAttribute("data-checkable", checkable);
  return option;
}

/**
 * Among several runs, the exports name the one that they hold. The one on the slider is chosen first.
 * @param {Picture} picture
 */
function offerRuns({ query, scene, frame, runs }) {
  const shared = { at: query.get("at") ?? "", lang: query.get("lang") ?? "", number: "", colour: "" };
  const pins = query.getAll("pin").map((pin, i) => runOption(scene.pins[i].frame, changed(withOwnData(pin, scene), shared)));
  const twin = scene.pins.findIndex((pin) => pin.colour === runs.at(-1)?.pin);
  runMenu.replaceChildren(...pins, ...(twin < 0 ? [runOption(frame, changed(query, { pin: "", present: "" }))] : []));
  runMenu.selectedIndex = twin < 0 ? pins.length : twin;
  find("#export-choice").hidden = !pins.length;
  linkChosenRun();
}

/**
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
function open(query, signal) {
  // Students follow on their own small screens.
  const encoded = encode(changed(query, { present: "" }));
  const link = publicRoot + location.pathname.slice(new URL(document.baseURI).pathname.length) + (encoded && `?${encoded}`);
  fill("#share-link", link);
  writeEmbedCode(query);
  find("#to-activity").setAttribute("href", `activities/new?${encode(changed(encoded, { simple: "" }))}`);
  find("#loopback").hidden = !isLocalOnly;
  find("#export-choice").hidden = true;
  linkExports(encoded, false); // until the run is known
  for (const button of findAll("[data-copies]")) setText(button, text("script.copy"));
  void showCode(link, signal);
}

/**
 * @param {string} link
 * @param {AbortSignal} signal
 */
async function showCode(link, signal) {
  /** @type {HTMLImageElement} */
  const code = find("#qr");
  const tell = (message = "") => setText(find("#qr-error"), message), url = `lab/qr?${new URLSearchParams({ link: link.slice(0, 4000) })}`;
  code.hidden = true;
  tell();
  try {
    const { svg, error } = await retrying(() => getJSON(url, { signal }), signal, ({ message }) => tell(message || text("script.offline")));
    tell(error);
    if (svg) code.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    code.hidden = !svg;
  } catch (error) {
    if (error instanceof Refusal) tell(error.message);
    else if (!signal.aborted) throw error;
  }
}

/**
 * @param {Lab} lab
 * @param {Stepper} stepper
 */
export function connectShare(lab, stepper) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#share");
  let stopper = new AbortController();
  const refresh = () => {
    stopper.abort();
    stopper = new AbortController();
    open(lab.query, stopper.signal);
    lab.whenCurrent(offerRuns);
  };
  document.getElementById("share-open")?.addEventListener("click", () => {
    if (lab.isGlancing) lab.change({}); // a friend is to see the run from its start, not from where it had got to
    stepper.pause();
    find("#share-further").removeAttribute("open");
    refresh();
  });
  // What was typed just before the click may yet be refused.
  lab.on("refusal", () => dialog.open && refresh());
  dialog.addEventListener("close", () => dialog.open || stopper.abort());
  runMenu.addEventListener("change", linkChosenRun);
  document.getElementById("full-lab")?.addEventListener("click", () => {
    find("#full-lab").setAttribute("href", `./?${encode(changed(lab.query, { show: "" }))}`);
  });
  find("#embed-parts").addEventListener("change", () => writeEmbedCode(lab.query));
  connectCopyButtons();
}
