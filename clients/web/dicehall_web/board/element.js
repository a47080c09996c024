// <dicehall-board>, as types/board.d.ts describes it. It fetches a game's scripts if they are missing.

/** @import { ActionJson, GameEventJson, GameJson } from "dicehall/v1" */

import { findKind, loadKind, titleOf } from "../games/index.js";
import { html } from "../shared/dom.js";
import { DicehallElement, define, isTooOld, reflect } from "../shared/element.js";
import { describeEvent, describeOutcome, EVENTS_KEPT } from "../shared/words.js";
import { Input } from "./input.js";
import { Scene } from "./scene.js";
import { boardStyle } from "./style.js";

/** However many events wait, the board shows the latest game this soon after it came. */
const CATCH_UP_MS = 1400;
/** Under a short clock, it takes no more than this share of a turn. */
const SHARE_OF_TURN = 0.1;
const SHORTEST_ANIMATION_MS = 50;
const SENTENCES_KEPT = 12;

/** @param {GameJson | undefined} game */
const versionOf = (game) => game?.state?.version ?? 0;

/** A preview and a stored game can differ at one version. @param {GameJson | undefined} game */
function positionOf(game) {
  const kind = findKind(game);
  return JSON.stringify([game?.uid, versionOf(game), kind && game?.state?.[kind.name]]);
}

export class DicehallBoard extends DicehallElement {
  static observedAttributes = ["seat", "readonly", "messages"];

  /** @type {GameJson | undefined} */
  #game;
  /** @type {ActionJson[]} */
  #hint = [];
  /** @type {Scene | undefined} */
  #scene;
  /** All that the scene's layout depends on. */
  #shape = "";
  #ratio = 1;
  /** @type {GameEventJson[]} */
  #queue = [];
  /** @type {GameEventJson[]} */
  #recent = [];
  #timer = 0;
  #due = 0;

  #stage = html("div", { class: "stage", role: "group", tabindex: -1, hidden: true });
  #log = html("div", { class: "spoken", role: "log", "aria-live": "polite" });
  #input = new Input(this.#stage, (action) => {
    this.emit("dicehall-action", { action, version: versionOf(this.#game) });
  });

  constructor() {
    super({ styles: [boardStyle] });
    this.box.append(this.#stage, this.#log);
    this.#stage.append(this.#input.layer);
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    super.attributeChangedCallback(name);
    if (this.#timer) return;
    // A page may set `readonly` while it waits for an answer. A dropped piece stays where it is.
    if (name === "readonly") this.#offer();
    if (name === "seat") this.#draw();
  }

  /** @param {number} width @param {number} height */
  resizedCallback(width, height) {
    if (width) this.#ratio = height / width;
    if (!this.#timer) this.#draw();
  }

  translatedCallback() {
    this.#shape = "";
    if (!this.#timer) this.#draw();
  }

  /** @returns {number | undefined} */
  get seat() {
    const seat = Number.parseInt(this.getAttribute("seat") ?? "", 10);
    return Number.isNaN(seat) ? undefined : seat;
  }

  set seat(seat) {
    reflect(this, "seat", seat);
  }

  /** Some frameworks write a false value as the text "false". */
  get readonly() {
    return (this.getAttribute("readonly") ?? "false") !== "false";
  }

  set readonly(readonly) {
    if (!!readonly !== this.readonly) reflect(this, "readonly", readonly ? "" : null);
  }

  get game() {
    return this.#game;
  }

  set game(game) {
    if (this.#timer || positionOf(game) !== positionOf(this.#game)) this.#scene?.forget();
    this.#adopt(game);
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#queue = [];
    this.#draw();
  }

  get hint() {
    return this.#hint;
  }

  set hint(actions) {
    this.#hint = actions ?? [];
    if (!this.#timer) this.#scene?.drawHint(this.#hint);
  }

  /**
   * Events that the board has shown already are left out. After a gap, it draws the game at once.
   * @param {GameJson} game
   * @param {GameEventJson[]} events Those that led to it.
   */
  show(game, events = []) {
    const known = this.#scene && this.#game?.uid === game.uid ? versionOf(this.#game) : -1;
    if (versionOf(game) < known) return;
    const fresh = events.filter(({ version = 0 }) => version > known);
    if (fresh.length && findKind(game)) this.#speak(game, fresh);
    if (fresh.length ? fresh[0]?.version !== known + 1 : versionOf(game) !== known) {
      this.game = game;
      return;
    }
    this.#adopt(game);
    this.#queue.push(...fresh);
    const turn = Number.parseFloat(game.settings?.clock?.turnTimeout ?? "Infinity") * 1000;
    if (fresh.length) this.#due = performance.now() + Math.min(CATCH_UP_MS, turn * SHARE_OF_TURN);
    if (!this.#timer) this.#advance();
  }

  /** @param {GameJson | undefined} game */
  #adopt(game) {
    if (this.#game && positionOf(game) !== positionOf(this.#game)) this.#hint = [];
    this.#game = game;
  }

  /** Plays the next event in its share of the time left, or draws the game if there is none. */
  #advance() {
    const scene = this.#scene;
    const still = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#timer = 0;
    for (let event = this.#queue.shift(); event && scene; event = this.#queue.shift()) {
      const share = (this.#due - performance.now()) / (this.#queue.length + 1);
      const ms = scene.play(event, still || share < SHORTEST_ANIMATION_MS ? 0 : share);
      if (!ms) continue;
      scene.drawHint([]);
      this.#input.offer(scene, []);
      this.#timer = setTimeout(() => this.#advance(), ms);
      return;
    }
    this.#draw();
  }

  #draw() {
    const game = this.#game;
    const kind = findKind(game);
    this.#stage.hidden = !kind || !game?.state?.[kind.name];
    if (game && !kind) this.#fetchKind(game);
    if (!game || !kind || this.#stage.hidden || isTooOld()) return;

    const seat = this.seat ?? 0;
    const layout = kind.layout(this.t, game, seat, this.#ratio);
    const shape = JSON.stringify([game.uid, game.rules, seat, layout.height]);
    if (!this.#scene || shape !== this.#shape) {
      const scene = new Scene(this.t, layout, game);
      if (this.#scene && this.#scene.game.uid === game.uid) scene.remember(this.#scene);
      this.#scene?.art.remove();
      this.#scene?.picture.remove();
      [this.#scene, this.#shape] = [scene, shape];
      this.#stage.prepend(scene.art, scene.picture);
      this.setStyles([boardStyle, layout.style]);
      this.requestUpdate(); // This game's words may be new to the page.
      this.#stage.setAttribute(
        "aria-label",
        this.t("board.label", { title: titleOf(this.t, game) }),
      );
      this.#stage.style.setProperty("--zoom", String(layout.zoom ?? 1));
      this.#stage.style.setProperty("--ratio", String(layout.width / layout.height));
    }
    this.#scene.game = game;
    this.#scene.draw();
    this.#scene.drawHint(this.#hint);
    this.#offer();
  }

  #offer() {
    const { turnSeat, legalActions = [] } = this.#game?.state ?? {};
    const mine = !this.readonly && (this.seat ?? turnSeat) === turnSeat;
    if (this.#scene) this.#input.offer(this.#scene, mine ? legalActions : []);
  }

  /** @param {GameJson} game */
  async #fetchKind(game) {
    try {
      await this.t.load(loadKind(game));
    } catch {
      return this.emit("dicehall-error", { reason: "LOAD_FAILED", message: this.t("error.load") });
    }
    if (findKind(this.#game) && !this.#timer) this.#draw();
  }

  /** @param {GameJson} game @param {GameEventJson[]} events */
  #speak(game, events) {
    const follows =
      this.#game?.uid === game.uid &&
      this.#recent.at(-1)?.version === (events[0]?.version ?? 0) - 1;
    this.#recent = [...(follows ? this.#recent : []), ...events].slice(-EVENTS_KEPT);
    const told = events
      .slice(-SENTENCES_KEPT)
      .map((event) => describeEvent(this.t, game, event, this.#recent));
    for (const sentence of [...told, describeOutcome(this.t, game)]) {
      if (sentence) this.#log.append(html("p", {}, sentence));
    }
    while (this.#log.children.length > SENTENCES_KEPT) this.#log.firstChild?.remove();
  }
}

define("dicehall-board", DicehallBoard);
