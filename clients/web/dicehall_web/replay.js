// <dicehall-replay>: steps both ways through a game on the service, or through a saved file.
//
// Attributes  address         The service's URL. Unset: the page's origin.
//             token           A seat's or a spectator's. Unset: the element asks for a file.
// Properties  version         The version on the board, from 0. It can be set.
//             board           The <dicehall-board> inside, whose `game` is that version.
// Method      open(blob)      Shows a saved game. Resolves once it, or an error, is shown.
// Events      dicehall-step   A version is on the board. Detail: {version}.
//             dicehall-error  A game could not be opened. Detail: {message}.
// Keys        Left and Right step, Page Up and Page Down go ten steps, Home and End go all the
//             way, and Space plays or pauses.
//
// It fills the height that it is given, and takes the colours of shared/theme.js.

/** @import { SavedGame } from "./replay/format.js" */
/** @import { History } from "./replay/history.js" */

import { DicehallBoard } from "./board.js";
import { Controls } from "./replay/controls.js";
import { historyOf } from "./replay/history.js";
import { acceptDrops, fileButton } from "./replay/picker.js";
import { fetchFile, readFile } from "./replay/read.js";
import { replaySheet } from "./replay/style.js";
import { html } from "./shared/dom.js";
import { parseToken } from "./shared/rpc.js";
import { seatCards, seatsSheet } from "./shared/seats.js";
import { theme } from "./shared/theme.js";
import { describeEvent, describeOutcome, EVENTS_KEPT } from "./shared/words.js";

export class DicehallReplay extends HTMLElement {
  static observedAttributes = ["address", "token"];

  /** @type {History | undefined} */
  #history;
  #version = 0;
  #loads = 0;
  /** @type {string | undefined} The address and token last asked for. */
  #source;

  #board = new DicehallBoard();
  #controls = new Controls((version) => this.#goTo(version));
  #seats = html("div", { class: "who" });
  #caption = html("p", { class: "caption" });
  #player = html(
    "div",
    { class: "player", tabindex: -1, hidden: true },
    this.#seats,
    this.#board,
    this.#caption,
    this.#controls.element,
  );
  #loading = html("p", { role: "status" });
  #problem = html("p", { class: "problem", role: "alert" });
  #invitation = html(
    "div",
    {},
    html("p", {}, "Drop a saved game here. It stays in your browser."),
    fileButton("Choose a file", (file) => this.open(file)),
  );
  #notice = html("div", { class: "notice" }, this.#loading, this.#problem, this.#invitation);

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open", delegatesFocus: true });
    root.adoptedStyleSheets = [theme, seatsSheet, replaySheet];
    const frame = html("div", { class: "frame" }, this.#player, this.#notice);
    root.append(frame);
    acceptDrops(frame, (file) => this.open(file));
    this.#board.toggleAttribute("readonly", true);
    this.#player.addEventListener("keydown", (event) => this.#controls.handleKey(event));
  }

  get board() {
    return this.#board;
  }

  /** The version on the board. Setting it pauses, and goes to the nearest that the game has. */
  get version() {
    return this.#version;
  }

  set version(version) {
    this.#controls.pause();
    this.#goTo(version);
  }

  /**
   * Shows a saved game from its start. A bad one brings a message and a `dicehall-error`.
   * @param {Blob} blob
   */
  open(blob) {
    this.#source = this.#sourceNow(); // A token set just before must not take the file's place.
    return this.#load(readFile(blob));
  }

  connectedCallback() {
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    this.#controls.pause();
  }

  attributeChangedCallback() {
    // Waits for both attributes, so that a token is never sent to the address of the one before.
    queueMicrotask(() => {
      const token = this.getAttribute("token");
      if (!this.isConnected || this.#sourceNow() === this.#source) return;
      this.#source = this.#sourceNow();
      if (token) this.#load(fetchFile(this.#address, token), parseToken(token)?.seat);
    });
  }

  get #address() {
    return this.getAttribute("address") || location.origin;
  }

  #sourceNow() {
    const token = this.getAttribute("token");
    return token ? `${this.#address} ${token}` : undefined;
  }

  /**
   * @param {Promise<SavedGame>} reading
   * @param {number} [seat] The seat to turn the board to.
   */
  async #load(reading, seat) {
    const load = ++this.#loads;
    this.#controls.pause();
    this.#history = undefined;
    this.#version = 0;
    this.#present("loading");
    try {
      const history = await historyOf(await reading);
      if (load !== this.#loads) return;
      this.#history = history;
      if (seat === undefined) this.#board.removeAttribute("seat");
      else this.#board.setAttribute("seat", String(seat));
      this.#present("game");
      this.#draw(this.#history, false);
    } catch (error) {
      if (load !== this.#loads) return;
      const { message } = /** @type {Error} */ (error);
      this.#present("problem", message);
      this.#emit("dicehall-error", { message });
    }
  }

  /**
   * @param {"loading" | "game" | "problem"} what
   * @param {string} problem
   */
  #present(what, problem = "") {
    this.#player.hidden = what !== "game";
    this.#notice.hidden = what === "game";
    this.#invitation.hidden = what === "loading";
    this.#loading.textContent = what === "loading" ? "Opening the game…" : "";
    this.#problem.textContent = problem;
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    if (!this.#history) return;
    const version = Math.min(Math.max(Math.trunc(wanted) || 0, 0), this.#history.lastVersion);
    const before = this.#version;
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
    this.#seats.replaceChildren(seatCards(game, {}));

    const goesOn = version === history.lastVersion && "The game was still going on.";
    const result = describeOutcome(game) || goesOn || "";
    // The result says why a game was stopped.
    const recent = Array.from({ length: EVENTS_KEPT }, (_, back) => history.event(version - back));
    const events = recent.filter((each) => each !== undefined).reverse();
    const step = event?.stop
      ? ""
      : event
        ? describeEvent(game, event, events)
        : "The start of the game.";
    this.#caption.replaceChildren(html("span", {}, step), " ", result && html("b", {}, result));
    this.#controls.update(version, history.lastVersion, `${step} ${result}`.trim());
    this.#emit("dicehall-step", { version });
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

if (!customElements.get("dicehall-replay")) {
  customElements.define("dicehall-replay", DicehallReplay);
}
