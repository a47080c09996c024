// Asks for a key.

/** @import { Translator } from "../locales/types.js" */

import "../locales/en/console.js";
import { html } from "../shared/dom.js";
import { explain, heading } from "./parts.js";

const FITS_A_HEADER = /^[ -~]+$/;

/**
 * @param {Translator} t
 * @param {string} problem Why it asks again, or empty.
 * @param {(key: string) => Promise<void>} enter
 */
export function keyScreen(t, problem, enter) {
  // A browser would offer to save a form or a password field, so this is neither. CSS hides the text.
  const field = html("input", {
    id: "key",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-describedby": "key-about",
  });
  const alert = html("p", { class: "problem", role: "alert" }, problem);

  async function submit() {
    const key = field.value.trim();
    field.value = "";
    field.focus();
    alert.textContent = FITS_A_HEADER.test(key) ? "" : t("console.key.unknown");
    if (alert.textContent) return;
    await enter(key).catch((error) => {
      const isRefused = ["BAD_CREDENTIALS", "NOT_ALLOWED"].includes(error.reason);
      alert.textContent = isRefused ? t("console.key.unknown") : explain(t, error);
    });
  }

  field.addEventListener("keydown", (event) => event.key === "Enter" && submit());
  return [
    html(
      "section",
      { class: "card entrance" },
      heading(t("console.key.heading")),
      html("p", { id: "key-about", class: "muted" }, t("console.key.about")),
      html("label", {}, t("console.key.label"), field),
      alert,
      html("button", { class: "primary", onclick: submit }, t("console.key.open")),
    ),
  ];
}
