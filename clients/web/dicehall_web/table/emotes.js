// A few things to say at the table. Each travels as a signal, and shows at its sender's seat.

/** @import { GameJson } from "dicehall/v1" */
/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { Icon } from "./icons.js" */
/** @import { Session } from "./session.js" */

import "../locales/en/table.js";
import { button, html } from "../shared/dom.js";
import { isMuted, rememberMuted } from "../shared/memory.js";
import { seatName } from "../shared/words.js";
import { hasCompany } from "./holder.js";
import { icon } from "./icons.js";

const SHOWN_MS = 4000;
/** @type {Map<string, [Icon, PlainKey]>} By code. Any other is some other client's, and is not shown. */
const EMOTES = new Map([
  ["hello", ["hello", "emote.hello"]],
  ["well_played", ["thumb", "emote.wellPlayed"]],
  ["laugh", ["laugh", "emote.laugh"]],
  ["oops", ["oops", "emote.oops"]],
  ["good_game", ["heart", "emote.goodGame"]],
]);

export class Emotes {
  #t;
  #session;
  #muted = isMuted();
  #hasHeard = false;
  /** @type {Map<number, {bubble: HTMLElement, until: number}>} By seat. */
  #shown = new Map();
  #buttons = [...EMOTES].map(([code, [face, key]]) =>
    button({ "data-title": key, onclick: () => this.#send(code) }, icon(face)),
  );
  #mute = button(
    {
      "data-title": "emote.mute",
      onclick: () => this.#toggleMute(),
    },
    icon("hush"),
  );

  spoken = html("p", { class: "spoken", "aria-live": "polite" });
  /** A box that has no room for the row shows this button, which opens it. */
  toggle = button(
    { class: "emote", "data-label": "emote.list", onclick: () => this.#open(!this.#isOpen) },
    icon("smile"),
  );
  element = html(
    "div",
    { class: "emotes", role: "group", "data-label": "emote.list" },
    ...this.#buttons,
    this.#mute,
  );

  /** @param {Translator} t @param {Session} session */
  constructor(t, session) {
    this.#t = t;
    this.#session = session;
    this.#open(false);
  }

  /** @param {{seat?: number, code?: string}} signal */
  hear({ seat = 0, code = "" }) {
    const [face, key] = EMOTES.get(code) ?? [];
    const { game } = this.#session;
    if (!face || !key || !game) return;
    this.#hasHeard = true;
    if (this.#muted && !this.#session.holder.tokens.has(seat)) return;
    this.#shown.get(seat)?.bubble.remove();
    const [name, words] = [seatName(this.#t, game, seat), this.#t(key)];
    const caption = html("span", {}, words);
    const bubble = html(
      "span",
      { class: "bubble", part: "emote", "aria-hidden": "true" },
      icon(face),
      caption,
    );
    this.#shown.set(seat, { bubble, until: Date.now() + SHOWN_MS });
    this.spoken.textContent = this.#t("emote.said", { name, words });
  }

  /**
   * @param {GameJson} game
   * @param {Element | null} cards
   */
  tick(game, cards) {
    const { seat, holder, isListening } = this.#session;
    const isWanted = seat === undefined ? this.#hasHeard : hasCompany(game, holder);
    this.element.hidden = this.toggle.hidden = !isWanted || !isListening;
    for (const each of this.#buttons) each.hidden = seat === undefined;
    this.#mute.ariaPressed = String(this.#muted);
    for (const [index, { bubble, until }] of this.#shown) {
      if (until < Date.now()) bubble.remove();
      else if (!bubble.isConnected) cards?.children[index]?.append(bubble);
    }
  }

  get #isOpen() {
    return this.toggle.ariaExpanded === "true";
  }

  /** @param {boolean} open */
  #open(open) {
    this.toggle.ariaExpanded = String(open);
    this.element.classList.toggle("open", open);
  }

  /** @param {string} code */
  #send(code) {
    this.#session.signal(code);
    if (this.#isOpen) this.toggle.focus();
    this.#open(false);
  }

  #toggleMute() {
    this.#muted = !this.#muted;
    rememberMuted(this.#muted);
    for (const shown of this.#shown.values()) shown.until = 0;
  }
}
