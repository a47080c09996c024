// The picture: a board with pieces, dice and marks on it, and how each event changes them.

/** @import { ActionJson, GameEventJson, GameJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */
/** @import { Die } from "./dice.js" */
/** @import { Layout, Move, Piece, Point, Spot } from "./layout.js" */

import { kindOf } from "../games/index.js";
import { svg } from "../shared/dom.js";
import { seatColor, seatName } from "../shared/words.js";
import { drawDice } from "./dice.js";
import { arrow, badge, gloss, group, path, piece, STAR, trail } from "./shapes.js";

const ROLL_MS = 480;
const HOP_MS = 115;
const SLIDE_MS = 280;
const KILL_MS = 420;

/** The classes of a board's art that a page can style as parts. */
export const ART_PARTS = ["frame", "square", "yard", "wood", "felt", "point"];

/**
 * Something to hear, in the `cue` event, which stays inside the board's shadow root.
 * @typedef {{name: "dice" | "step" | "kill", delay: number, length: number}} Cue In milliseconds.
 */

/** @param {Point & {scale?: number}} spot @param {number} [grow] */
const css = ({ x, y, scale = 1 }, grow = 1) => `translate(${x}px, ${y}px) scale(${scale * grow})`;

export class Scene {
  /** @type {Piece[]} As drawn, which is behind the game while events are being played. */
  pieces = [];
  /** @type {Map<number, Die[]>} Each seat's last roll, which the game forgets once it is played. */
  #rolls = new Map();
  /** @type {[Move, Piece[]][]} The last roll's moves, each with the pieces before it. */
  #trails = [];
  #rolledSinceMove = false;
  /** @type {Map<number, SVGElement>} */
  #elements = new Map();
  /** @type {number | undefined} A piece that the player is dragging, or has dropped. */
  #held;

  #signs = svg("g");
  #trail = svg("g", { class: "last" });
  #dice = svg("g");
  #men = svg("g");
  #hints = svg("g");
  /** For the marks of what can be played. */
  marks = svg("g");

  /** @param {Translator} t @param {Layout} layout @param {GameJson} game */
  constructor(t, layout, game) {
    this.t = t;
    this.layout = layout;
    this.game = game;
    const viewBox = `0 0 ${layout.width} ${layout.height}`;
    const layers = [this.#signs, this.#trail, this.#dice, this.#men, this.#hints, this.marks];
    // The board is a picture of its own, so that it is not painted again for each frame.
    this.art = svg("svg", { class: "art", viewBox, "aria-hidden": "true" }, ...layout.art());
    for (const name of ART_PARTS) {
      for (const each of this.art.querySelectorAll(`.${name}`)) each.setAttribute("part", name);
    }
    this.picture = svg("svg", { class: "live", viewBox, role: "img" }, gloss(), ...layers);
  }

  /** Drops what only events can tell: the last rolls and moves. */
  forget() {
    this.#rolls.clear();
    this.#trails = [];
  }

  /** Takes them from a scene of the same game in another layout. @param {Scene} other */
  remember(other) {
    [this.#rolls, this.#trails] = [other.#rolls, other.#trails];
    this.#rolledSinceMove = other.#rolledSinceMove;
  }

  /** Draws the game as it stands. */
  draw() {
    const { t, game, layout } = this;
    const { turnSeat } = game.state ?? {};
    for (const animation of this.#men.getAnimations({ subtree: true })) animation.cancel();
    this.#place(layout.pieces(game));
    this.#signs.replaceChildren(...layout.signs(game, turnSeat, this.pieces));
    this.#drawTrails();

    const { rolled, left, cleared, aside } = layout.dice(game);
    const due = Array(kindOf(game).diceCount(game)).fill({});
    if (turnSeat !== undefined && rolled.length) this.#rolls.set(turnSeat, rolled);
    for (const seat of cleared) this.#rolls.delete(seat);
    this.#drawDice(turnSeat, rolled.length ? rolled : due, 0);
    if (aside) this.#dice.append(aside);

    const sides = [...new Set(this.pieces.map(({ seat }) => seat))].map((seat) =>
      t("board.side", { name: seatName(t, game, seat), pieces: layout.describe(game, seat) }),
    );
    const name = seatName(t, game, turnSeat ?? 0);
    if (left.length) sides.push(t("board.toPlay", { name, dice: left }));
    this.picture.setAttribute("aria-label", sides.join(" "));
  }

  /** @param {ActionJson[]} actions One after another, by the seat on turn. */
  drawHint(actions) {
    let pieces = this.pieces;
    this.#hints.replaceChildren();
    for (const action of actions) {
      const move = this.layout.move(this.game, pieces, this.game.state?.turnSeat ?? 0, action);
      if (!move) continue;
      this.#hints.append(arrow("hint", this.route(move, pieces)));
      pieces = moved(pieces, move);
    }
  }

  /**
   * Starts to show an event, and returns how long that will take.
   * @param {GameEventJson} event
   * @param {number} limit In milliseconds.
   */
  play({ seat = 0, action }, limit) {
    if (action?.roll) {
      const dice = (action.roll.dice ?? []).map((value) => ({ value }));
      const ms = Math.min(ROLL_MS, limit);
      this.#rolls.set(seat, dice);
      this.#rolledSinceMove = true;
      this.#signs.replaceChildren(...this.layout.signs(this.game, seat, this.pieces));
      this.#drawDice(seat, dice, ms);
      this.#cue("dice", 0, ms);
      return ms;
    }
    const move = action && this.layout.move(this.game, this.pieces, seat, action);
    if (!move) return 0;
    const route = this.route(move);
    if (this.#rolledSinceMove) this.#trails = [];
    this.#rolledSinceMove = false;
    this.#drawTrails();
    this.#trails.push([move, this.pieces]);
    return this.#walk(move, route, limit);
  }

  /** From where the piece is to where it would lie. @param {Move} move */
  route(move, pieces = this.pieces) {
    const { id } = move.piece;
    return [
      this.spot(id, pieces),
      ...move.via.map((place) => this.layout.area({ ...move.piece, place })),
      this.spot(id, moved(pieces, move)),
    ];
  }

  /** @param {number} id @returns {Spot} */
  spot(id, pieces = this.pieces) {
    const spot = this.layout.spots(pieces)[pieces.findIndex((other) => other.id === id)];
    return spot ?? { x: 0, y: 0, scale: 1, count: 0 };
  }

  /** Lifts a piece to a point. @param {number} id @param {Point} point */
  hold(id, point) {
    const element = this.#elements.get(id);
    if (!element) return;
    if (this.#held !== id) {
      const pieces = this.pieces;
      this.#place(pieces.filter((other) => other.id !== id));
      [this.pieces, this.#held] = [pieces, id];
      element.querySelector(".count")?.remove();
      this.#men.append(element);
    }
    element.style.setProperty("transform", css(point, 1.3));
  }

  putBack() {
    if (this.#held !== undefined) this.#place(this.pieces);
  }

  /** @param {Move} move @param {Point[]} route @param {number} limit */
  #walk(move, route, limit) {
    const dropped = this.#held === move.piece.id;
    const walk = dropped ? 0 : Math.max(SLIDE_MS, (route.length - 1) * HOP_MS);
    const whole = walk + (move.victim ? KILL_MS : 0);
    const pace = Math.min(1, limit / (whole || 1));
    this.#place(moved(this.pieces, move), (move.victim ? KILL_MS : 100) * pace, walk * pace, move);
    const hops = walk * pace ? route.length - 1 : 1;
    for (let hop = 1; hop <= hops; hop++) this.#cue("step", (walk * pace * hop) / hops);
    if (move.victim) this.#cue("kill", walk * pace);
    if (!pace) return 0;

    const transform = route.flatMap((to, index) => {
      const from = route[index - 1];
      if (!from) return css(to);
      return [css({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 - 9 }, 1.25), css(to)];
    });
    const element = this.#elements.get(move.piece.id);
    element?.animate({ transform }, walk * pace);
    element?.querySelector(".count")?.animate({ opacity: [0, 0] }, walk * pace);
    if (move.victim) {
      const burst = path("burst", STAR);
      const timing = { delay: walk * pace, duration: KILL_MS * pace, easing: "ease-out" };
      const frames = { opacity: [1, 0.9, 0], transform: ["scale(1)", "scale(4.5) rotate(50deg)"] };
      this.#trail.append(group(this.spot(move.piece.id), "", burst));
      burst.animate(frames, timing);
    }
    return whole * pace;
  }

  /**
   * Pieces that `move` displaces wait for `delay`, and then slide for `ms`.
   * @param {Piece[]} pieces
   * @param {number} [ms]
   * @param {Move} [move]
   */
  #place(pieces, ms = 0, delay = 0, move = undefined) {
    const spots = this.layout.spots(pieces);
    const elements = pieces.map(({ id, seat }, index) => {
      const element = this.#elements.get(id) ?? piece(seatColor(this.game, seat));
      const spot = spots[index] ?? { x: 0, y: 0, scale: 1, count: 0 };
      const [from, to] = [element.style.transform, css(spot)];
      this.#elements.set(id, element);
      element.dataset.piece = String(id);
      element.style.setProperty("transform", to);
      element.querySelector(".count")?.remove();
      if (spot.count) element.append(badge(spot));
      if (ms && id !== move?.piece.id && from !== element.style.transform) {
        const timing = { delay, duration: ms, easing: "ease-in-out" };
        element.animate({ transform: [from, to] }, { ...timing, fill: "backwards" });
      }
      return element;
    });
    [this.pieces, this.#held] = [pieces, undefined];
    this.#men.replaceChildren(...elements);
  }

  /** @param {number | undefined} active @param {Die[]} dice @param {number} ms */
  #drawDice(active, dice, ms) {
    /** @param {number} seat @param {Die[]} shown */
    const draw = (seat, shown, tumbling = 0) =>
      drawDice(this.layout.tray(seat), seatColor(this.game, seat), shown, tumbling);
    this.#dice.replaceChildren();
    for (const [seat, roll] of this.#rolls) {
      const spent = roll.map(({ value }) => ({ value, used: true }));
      if (seat !== active) this.#dice.append(draw(seat, spent));
    }
    if (active !== undefined) this.#dice.append(draw(active, dice, ms));
  }

  /** @param {Cue["name"]} name @param {number} delay */
  #cue(name, delay, length = 0) {
    const detail = { name, delay, length };
    this.picture.dispatchEvent(new CustomEvent("cue", { detail, bubbles: true }));
  }

  #drawTrails() {
    const trails = this.#trails.map(([move, pieces]) =>
      trail(this.route(move, pieces), !!move.victim),
    );
    this.#trail.replaceChildren(...trails);
  }
}

/** The pieces after a move, with those that it moved on top. @param {Piece[]} pieces @param {Move} move */
function moved(pieces, { piece, to, victim }) {
  const others = pieces.filter(({ id }) => id !== piece.id && id !== victim?.id);
  return [...others, ...(victim ? [victim] : []), { ...piece, place: to }];
}
