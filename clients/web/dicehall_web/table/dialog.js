// The questions and the rules, over the table.

import { button, html } from "../shared/dom.js";

/**
 * Escape, a tap outside and the first button all close it with no answer.
 * @param {ParentNode} parent
 * @param {{title: string, content: Node[], close: string, confirm?: string}} parts
 * @returns {Promise<boolean>} Whether the player confirmed.
 */
export function ask(parent, { title, content, close, confirm }) {
  const answerButton = (/** @type {string} */ label, answer = "") =>
    button(
      { class: answer && "danger", autofocus: !answer, onclick: () => dialog.close(answer) },
      label,
    );
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    {
      part: "dialog",
      "aria-label": title,
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    html("h2", {}, title),
    html("div", { class: "text", tabindex: !confirm && 0 }, ...content),
    html("div", { class: "buttons" }, answerButton(close), confirm && answerButton(confirm, "yes")),
  );
  parent.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
