// Lets a person choose a file, or drop one.

/** @import { PlainKey } from "../locales/types.js" */

import { html } from "../shared/dom.js";

/** @typedef {(file: File) => void} OnFile */

/**
 * @param {PlainKey} label For `t.fill`.
 * @param {OnFile} onFile
 */
export function fileButton(label, onFile) {
  const input = html("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = ""; // Or choosing the same file again would do nothing.
  });
  const button = html("button", {
    type: "button",
    "data-text": label,
    onclick: () => input.click(),
  });
  return html("span", { class: "picker" }, button, input);
}

/**
 * The target has the class `dropping` while a file is over it. Of nested targets, the outermost
 * gets the file, so that the replay inside a review does not take it.
 * @param {HTMLElement} target
 * @param {OnFile} onFile
 */
export function acceptDrops(target, onFile) {
  /** @param {DragEvent} event */
  const handle = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    target.classList.toggle("dropping", event.type === "dragover");
    const file = event.type === "drop" && event.dataTransfer.files[0];
    if (file) onFile(file);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    target.addEventListener(type, handle, { capture: true });
  }
}
