// Sending a file, with progress, which fetch cannot report.

import { Refusal, Unavailable } from "../common/net.js";

/**
 * @param {string} url
 * @param {Blob} content
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @returns {Promise<any>}
 */
export function send(url, content, signal, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.upload.addEventListener("progress", ({ loaded, total }) => onProgress(loaded / total));
    request.addEventListener("loadend", () => {
      const { status, response } = request;
      if (signal.aborted) reject(signal.reason);
      else if (status === 200 && response) resolve(response);
      else reject(response?.error && status !== 503 ? new Refusal(response) : new Unavailable(response?.error ?? "", 0));
    });
    signal.addEventListener("abort", () => request.abort());
    request.send(content);
  });
}
