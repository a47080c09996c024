// <dicehall-verify>, as types/verify.d.ts describes it.

/** @import { Opened } from "./replay/element.js" */
/** @import { Findings } from "./verify/findings.js" */

import "./locales/en/verify.js";
import { articleStyle, SavedGameElement } from "./replay/element.js";
import { explain } from "./replay/problem.js";
import { html } from "./shared/dom.js";
import { define } from "./shared/element.js";
import { check, Fault } from "./verify/check.js";
import { findings } from "./verify/findings.js";
import { banner, details } from "./verify/report.js";
import { verifyStyle } from "./verify/style.js";
import { witnessOf } from "./verify/witness.js";

export class DicehallVerify extends SavedGameElement {
  static observedAttributes = ["address", "token", "game-id", "proof", "messages"];

  #verdict = html("div", { role: "status" });
  #details = html("div");
  /** @type {(() => Findings) | undefined} Writes what was found, in the words of now. */
  #draw;

  constructor() {
    super({ styles: [articleStyle, verifyStyle] });
    this.content.append(
      this.#verdict,
      html("p", { class: "about", part: "about", "data-text": "verify.about" }),
      this.#details,
      html("button", { part: "save", "data-text": "file.save", onclick: () => this.save() }),
    );
  }

  translatedCallback() {
    super.translatedCallback();
    this.#draw?.();
  }

  clearedCallback() {
    this.#draw = undefined;
    this.#verdict.replaceChildren();
    this.#details.replaceChildren();
  }

  /** @param {Opened} opened @param {AbortSignal} signal */
  async openedCallback(opened, signal) {
    const { t } = this;
    const witness = witnessOf(opened.file.uid, opened.proof);
    const fault = await check(opened.file, opened.history, witness).catch((error) => {
      if (error instanceof Fault) return error;
      throw error;
    });
    if (signal.aborted) return;
    this.#draw = () => {
      const failure = { headline: t("verify.failed"), proven: [], unproven: [] };
      /** @type {Findings} */
      const found = fault
        ? { verdict: "failed", summary: explain(t, fault), ...failure }
        : findings(t, opened, witness);
      this.#verdict.replaceChildren(banner(found));
      this.#details.replaceChildren(...details(t, opened, found));
      return found;
    };
    const { verdict, summary } = this.#draw();
    this.emit("dicehall-check", { verdict, message: summary });
  }
}

define("dicehall-verify", DicehallVerify);
