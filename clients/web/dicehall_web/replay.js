// <dicehall-replay>, as types/replay.d.ts describes it.

/** @import { Opened } from "./replay/element.js" */
/** @import { History } from "./replay/history.js" */

import "./board.js";
import { Controls } from "./replay/controls.js";
import { SavedGameElement } from "./replay/element.js";
import { replayShapes, replayStyle } from "./replay/style.js";
import { html } from "./shared/dom.js";
import { define } from "./shared/element.js";
import { seatCards, seatsStyle } from "./shared/seats.js";
import { describeEvent, describeOutcome, EVENTS_KEPT } from "./shared/words.js";

export class DicehallReplay extends SavedGameElement {
  static observedAttributes = ["address", "token", "game-id", "proof", "version", "messages"];

  /** @type {History | undefined} */
  #history;
  #version = 0;
  /** @type {number | undefined} A version that was set, for the game that is about to come. */
  #wanted;

  #board = document.createElement("dicehall-board");
  #controls = new Controls(
    this.t,
    (version) => this.#goTo(version),
    () => this.save(),
  );
  #seats = html("div", { class: "who" });
  #caption = html("p", { class: "caption", part: "caption" });
  #player = html(
    "div",
    { class: "player", tabindex: -1 },
    this.#seats,
    this.#board,
    this.#caption,
    this.#controls.element,
  );

  constructor() {
    super({ styles: [seatsStyle, replayStyle], shapes: replayShapes, delegatesFocus: true });
    this.content.append(this.#player);
    this.#board.setAttribute("part", "board");
    this.#board.toggleAttribute("readonly", true);
    this.#player.addEventListener("keydown", (event) => this.#controls.handleKey(event));
  }

  get board() {
    return this.#board;
  }

  /** The version on the board. Setting it pauses, and goes to the nearest that the game has. */
  get version() {
    return this.#history ? this.#version : (this.#wanted ?? 0);
  }

  set version(version) {
    this.#controls.pause();
    this.#wanted = Number(version);
    this.#goTo(this.#wanted);
    this.requestUpdate();
  }

  /** @param {Blob} blob */
  open(blob) {
    if (this.#history) this.#wanted = undefined;
    return super.open(blob);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#controls.pause();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "version") this.version = Number(this.getAttribute(name));
    else super.attributeChangedCallback(name);
  }

  translatedCallback() {
    this.#board.messages = this.messages;
    super.translatedCallback();
    if (this.#history) this.#describe(this.#history);
  }

  updatedCallback() {
    super.updatedCallback();
    if (this.#history) this.#wanted = undefined;
  }

  clearedCallback() {
    this.#controls.pause();
    this.#history = undefined;
  }

  /** @param {Opened} opened */
  async openedCallback({ history, seat }) {
    this.#history = history;
    this.#version = nearest(history, this.#wanted ?? 0);
    this.#wanted = undefined;
    this.#board.seat = seat;
    this.#draw(history, false);
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    if (!this.#history) return;
    const [before, version] = [this.#version, nearest(this.#history, wanted)];
    this.#version = version;
    if (version !== before) this.#draw(this.#history, version === before + 1);
  }

  /**
   * @param {History} history
   * @param {boolean} animate
   */
  #draw(history, animate) {
    const version = this.#version;
    const [game, event] = [history.game(version), history.event(version)];
    if (animate && event) this.#board.show(game, [event]);
    else this.#board.game = game;
    this.#describe(history, game);
    this.emit("dicehall-step", { version });
  }

  /** Writes all that stands round the board. @param {History} history */
  #describe(history, game = history.game(this.#version)) {
    const [t, version] = [this.t, this.#version];
    const event = history.event(version);
    this.#seats.replaceChildren(seatCards(t, game, {}));
    if (game.settings?.diceMode === "DICE_MODE_SCRIPTED") {
      this.#seats.prepend(html("p", { class: "scripted" }, t("dice.scripted")));
    }

    const goesOn = version === history.lastVersion && t("replay.unfinished");
    const result = describeOutcome(t, game) || goesOn || "";
    // The result says why a game was stopped.
    const recent = Array.from({ length: EVENTS_KEPT }, (_, back) => history.event(version - back));
    const events = recent.filter((each) => each !== undefined).reverse();
    const step = event?.stop
      ? ""
      : event
        ? describeEvent(t, game, event, events, this.#board.seat)
        : t("replay.beginning");
    this.#caption.classList.toggle("ended", !!result);
    this.#caption.replaceChildren(html("span", {}, step), " ", result && html("b", {}, result));
    this.#controls.update(version, history.lastVersion, `${step} ${result}`.trim());
  }
}

/** @type {(history: History, version: number) => number} */
const nearest = ({ lastVersion }, version) =>
  Math.min(Math.max(Math.trunc(version) || 0, 0), lastVersion);

define("dicehall-replay", DicehallReplay);
