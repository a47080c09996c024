// <dicehall-replay>, as types/replay.d.ts describes it.

/** @import { SavedGame } from "./replay/format.js" */
/** @import { History } from "./replay/history.js" */

import "./board.js";
import { Controls } from "./replay/controls.js";
import { historyOf } from "./replay/history.js";
import { acceptDrops, fileButton } from "./replay/picker.js";
import { explain, Unreadable } from "./replay/problem.js";
import { fetchFile, readFile } from "./replay/read.js";
import { replayShapes, replayStyle } from "./replay/style.js";
import { html } from "./shared/dom.js";
import { DicehallElement, define } from "./shared/element.js";
import { PASSING, parseToken } from "./shared/rpc.js";
import { seatCards, seatsStyle } from "./shared/seats.js";
import { describeEvent, describeOutcome, EVENTS_KEPT } from "./shared/words.js";

export class DicehallReplay extends DicehallElement {
  static observedAttributes = ["address", "token", "version", "messages"];

  /** @type {History | undefined} */
  #history;
  #version = 0;
  /** @type {number | undefined} A version that was set, for the game that is about to come. */
  #wanted;
  /** @type {unknown} Why there is no game. */
  #error;
  /** @type {"loading" | "game" | "problem"} With no error, a problem is that there is no file yet. */
  #showing = "problem";
  #loads = 0;
  /** @type {string | undefined} The address and token last asked for. */
  #source;

  #board = document.createElement("dicehall-board");
  #controls = new Controls(this.t, (version) => this.#goTo(version));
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
    html("p", { "data-text": "replay.drop" }),
    fileButton("file.choose", (file) => this.open(file)),
  );
  #retry = html("button", {
    "data-text": "error.retry",
    hidden: true,
    onclick: () => {
      this.#source = undefined;
      this.requestUpdate();
    },
  });
  #notice = html(
    "div",
    { class: "notice" },
    this.#loading,
    this.#problem,
    this.#retry,
    this.#invitation,
  );

  constructor() {
    super({ styles: [seatsStyle, replayStyle], shapes: replayShapes, delegatesFocus: true });
    this.box.append(this.#player, this.#notice);
    acceptDrops(this.box, (file) => this.open(file));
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

  /**
   * Shows a saved game from its start. A bad one brings a message and a `dicehall-error`.
   * @param {Blob} blob
   */
  open(blob) {
    this.#source = this.#sourceNow(); // A token set just before must not take the file's place.
    if (this.#history) this.#wanted = undefined;
    return this.#load(readFile(blob));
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
    this.#present(this.#showing);
    if (this.#history) this.#describe(this.#history);
  }

  updatedCallback() {
    if (this.isConnected && this.#sourceNow() !== this.#source) {
      const token = this.getAttribute("token")?.trim();
      this.#source = this.#sourceNow();
      if (token) this.#load(fetchFile(this.#address, token), parseToken(token)?.seat);
      else if (token === "") this.#clear();
      else if (this.#showing === "loading") this.#present("problem");
    }
    if (this.#history) this.#wanted = undefined;
  }

  get #address() {
    return this.getAttribute("address") || location.origin;
  }

  #sourceNow() {
    const token = this.getAttribute("token");
    return token === null ? undefined : `${this.#address} ${token}`;
  }

  /** Gives up the game that is shown or loading, and waits for another. */
  #clear() {
    this.#controls.pause();
    this.#history = this.#error = undefined;
    this.#present("loading");
    return ++this.#loads;
  }

  /**
   * @param {Promise<SavedGame>} reading
   * @param {number} [seat] The seat to turn the board to.
   */
  async #load(reading, seat) {
    const load = this.#clear();
    try {
      const history = await historyOf(await reading);
      if (load !== this.#loads) return;
      this.#history = history;
      this.#version = nearest(history, this.#wanted ?? 0);
      this.#wanted = undefined;
      this.#board.seat = seat;
      this.#present("game");
      this.#draw(history, false);
    } catch (error) {
      if (load !== this.#loads) return;
      [this.#history, this.#error] = [undefined, error];
      this.#present("problem");
      const reason = error instanceof Unreadable ? error.reason : "BAD_FILE";
      this.emit("dicehall-error", { reason, message: explain(this.t, error) });
    }
  }

  /** @param {"loading" | "game" | "problem"} what */
  #present(what) {
    this.#showing = what;
    this.#player.hidden = what !== "game";
    this.#notice.hidden = what === "game";
    this.#invitation.hidden = what === "loading";
    this.#retry.hidden = !(this.#error instanceof Unreadable && PASSING[this.#error.reason]);
    this.#loading.textContent = what === "loading" ? this.t("replay.opening") : "";
    this.#problem.textContent = this.#error ? explain(this.t, this.#error) : "";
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
