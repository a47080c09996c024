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

/** @typedef {{event: GameEventJson, game: GameJson}} Step An event, and the game that it came with. */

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
  /** @type {GameJson | undefined} */
  #shown;
  /** @type {GameJson | undefined} */
  #announced;
  /** @type {ActionJson[]} */
  #hint = [];
  /** @type {Scene | undefined} */
  #scene;
  /** All that the scene's layout depends on. */
  #shape = "";
  #ratio = 1;
  /** @type {Step[]} Each leaves it once it has been seen. */
  #queue = [];
  /** @type {GameEventJson[]} */
  #recent = [];
  #timer = 0;
  #due = 0;

  #stage = html("div", {
    class: "stage",
    part: "board",
    role: "group",
    tabindex: -1,
    hidden: true,
  });
  #log = html("div", { class: "spoken", role: "log", "aria-live": "polite" });
  #input = new Input(this.#stage, (action) => {
    this.emit("dicehall-action", { action, version: versionOf(this.#game) });
  });

  constructor() {
    super({ styles: [boardStyle] });
    this.box.append(this.#stage, this.#log);
    this.#stage.append(this.#input.layer, this.#input.note);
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
    this.#land(this.#queue.length);
    this.#settle();
  }

  /** The game as far as the animation has come. */
  get shown() {
    return this.#shown;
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
    const follows =
      this.#game?.uid === game.uid && this.#recent.at(-1)?.version === (fresh[0]?.version ?? 0) - 1;
    if (fresh.length)
      this.#recent = [...(follows ? this.#recent : []), ...fresh].slice(-EVENTS_KEPT);
    this.#queue.push(...fresh.map((event) => ({ event, game })));
    if (fresh.length ? fresh[0]?.version !== known + 1 : versionOf(game) !== known) {
      this.game = game;
      return;
    }
    this.#adopt(game);
    const turn = Number.parseFloat(game.settings?.clock?.turnTimeout ?? "Infinity") * 1000;
    if (fresh.length) this.#due = performance.now() + Math.min(CATCH_UP_MS, turn * SHARE_OF_TURN);
    if (!this.#timer) this.#advance();
  }

  /** Goes to the first thing that can be played, now or when there is one. */
  focus() {
    (this.#input.layer.querySelector("button") ?? this.#stage).focus({ preventScroll: true });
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
    while (scene && this.#queue[0]) {
      const { event } = this.#queue[0];
      const share = (this.#due - performance.now()) / this.#queue.length;
      // A roll with no move stays in view for as long again as it took to land.
      const rests = event.action?.roll && event.nextActionType === "ACTION_TYPE_ROLL";
      const limit = still || share < SHORTEST_ANIMATION_MS ? 0 : share / (rests ? 2 : 1);
      const ms = scene.play(event, limit);
      if (!ms) {
        this.#land(1);
        continue;
      }
      scene.drawHint([]);
      this.#input.offer(scene, []);
      this.#timer = setTimeout(() => {
        this.#land(1);
        if (!rests) return this.#advance();
        this.#timer = setTimeout(() => this.#advance(), ms);
        this.#announce();
      }, ms);
      return this.#announce();
    }
    this.#settle();
  }

  /** Draws the game, with nothing left to animate. */
  #settle() {
    this.#shown = this.#game;
    this.#draw();
    this.#announce();
  }

  #announce() {
    const game = this.#shown;
    if (game === this.#announced) return;
    this.#announced = game;
    if (game) this.emit("dicehall-shown", { game });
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

  /** Tells the events whose dice or pieces have come to rest. @param {number} count */
  #land(count) {
    for (const { event, game } of this.#queue.splice(0, count)) {
      const { version, nextSeat: turnSeat } = event;
      const isLast = version === versionOf(game);
      // There is no state for an event that came with later ones, but it says whose turn it left.
      const { turnDeadline: _, nextActionType: __, ...before } = this.#shown?.state ?? {};
      this.#shown = isLast ? game : { ...this.#shown, state: { ...before, version, turnSeat } };
      if (!this.#game || this.#game.uid !== game.uid || !findKind(this.#game)) continue;
      const sentence = describeEvent(this.t, this.#game, event, this.#recent, this.seat);
      for (const words of [sentence, isLast && describeOutcome(this.t, game)]) {
        if (words) this.#log.append(html("p", {}, words));
      }
    }
    while (this.#log.children.length > SENTENCES_KEPT) this.#log.firstChild?.remove();
  }
}

define("dicehall-board", DicehallBoard);
