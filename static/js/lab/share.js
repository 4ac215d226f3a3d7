// The share dialog: link, QR code, exports and embedding.

import { find, findAll, make, setText, text } from "../common/dom.js";
import { changed, encode, getJSON } from "../common/net.js";

/** @import { Lab } from "./lab.js" */

const publicURL = document.documentElement.dataset.publicUrl;
const root = publicURL || document.baseURI;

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
  const src = `${root}embed?${encode(changed(query, { show: parts.join(","), present: "" }))}`;
  fill("#embed-code", make("iframe", { width: "100%", height: "640", title: document.title }).outerHTML.replace("<iframe", () => `<iframe src="${src.replaceAll("&", "&amp;")}"`));
}

/** @param {URLSearchParams} query */
function open(query) {
  // Students follow on their own small screens.
  const encoded = encode(changed(query, { present: "" }));
  const link = root + location.pathname.slice(new URL(document.baseURI).pathname.length) + (encoded && `?${encoded}`);
  fill("#share-link", link);
  writeEmbedCode(query);
  find("#loopback").hidden = !!publicURL || !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  for (const kind of ["csv", "py"]) find(`#export-${kind}`).setAttribute("href", `export/run.${kind}?${encoded}`);
  find("#to-check").setAttribute("href", `check?${encoded}`);
  for (const button of findAll("[data-copies]")) setText(button, text("script.copy"));
  void showCode(link);
}

/** @param {string} link */
async function showCode(link) {
  /** @type {HTMLImageElement} */
  const code = find("#qr");
  code.hidden = true;
  const { svg, error } = await getJSON(`lab/qr?${new URLSearchParams({ link: link.slice(0, 4000) })}`).catch(() => ({ error: text("script.offline") }));
  setText(find("#qr-error"), error ?? "");
  if (!svg) return;
  code.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  code.hidden = false;
}

/** @param {Lab} lab */
export function connectShare(lab) {
  document.getElementById("share-open")?.addEventListener("click", () => open(lab.query));
  document.getElementById("full-lab")?.addEventListener("click", () => {
    find("#full-lab").setAttribute("href", `./?${encode(changed(lab.query, { show: "" }))}`);
  });
  find("#embed-parts").addEventListener("change", () => writeEmbedCode(lab.query));
  for (const button of findAll("[data-copies]")) {
    button.addEventListener("click", () => {
      /** @type {HTMLInputElement} */ (find(`#${button.dataset.copies}`)).select();
      // The Clipboard API is missing over plain HTTP, which is how a classroom reaches the server.
      if (document.execCommand("copy")) setText(button, text("script.copied"));
    });
  }
}
