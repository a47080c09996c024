// Taps, drags and keys. Each target is a real button, laid over the picture.

/** @import { ActionJson } from "dicehall/v1" */
/** @import { Aim } from "./aim.js" */
/** @import { Piece, Point } from "./layout.js" */
/** @import { Choice, Offer, Target } from "./offers.js" */
/** @import { Scene } from "./scene.js" */

import { kindOf } from "../games/index.js";
import { html, svg } from "../shared/dom.js";
import { aimAt, covers } from "./aim.js";
import { distance, offerOf } from "./offers.js";
import { arrow } from "./shapes.js";

const NOTE_MS = 4500;
const DRAG_AFTER = 18;
const DOUBLE_TAP_MS = 280;
/** An action that brings no new game in this time is offered again. */
const ANSWER_MS = 1500;
/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class Input {
  #stage;
  #play;
  layer = html("div", { class: "targets" });
  /** Says why nothing moved. */
  note = html("p", { class: "note", dir: "auto", "aria-live": "polite" });
  #preview = svg("g");
  /** @type {Scene | undefined} */
  #scene;
  /** @type {ActionJson[]} */
  #actions = [];
  #offered = "";
  /** @type {Offer} */
  #offer = { targets: [], movers: [], dots: [] };
  /** @type {number | undefined} */
  #selected;
  /** @type {{piece: number, lifted?: boolean} | undefined} */
  #drag;
  /** @type {{from: Point, pointer: number, blocked?: Piece} | undefined} The press that goes on. */
  #pressed;
  /** @type {Choice | undefined} A move that one tap played, whose destination may be tapped next. */
  #landed;
  #dragged = false;
  #touch = false;
  #playedAt = -Infinity;
  #timer = 0;
  #noteTimer = 0;

  /** @param {HTMLElement} stage @param {(action: ActionJson) => void} play */
  constructor(stage, play) {
    this.#stage = stage;
    this.#play = play;
    stage.addEventListener("click", (event) => this.#click(event));
    stage.addEventListener("keydown", (event) => this.#key(event));
    stage.addEventListener("pointerdown", (event) => this.#press(event));
    stage.addEventListener("pointermove", (event) => this.#move(event));
    stage.addEventListener("pointerup", (event) => this.#release(event));
    stage.addEventListener("pointercancel", (event) => this.#release(event));
    stage.addEventListener("pointerleave", () => this.#trace());
  }

  /**
   * The same offer again leaves the selection and the focus alone.
   * @param {Scene} scene
   * @param {ActionJson[]} actions
   */
  offer(scene, actions) {
    const offered = JSON.stringify([scene.game.state?.version, actions]);
    if (scene === this.#scene && offered === this.#offered) return;
    [this.#scene, this.#actions, this.#offered] = [scene, actions, offered];
    if (actions.length || this.#drag?.lifted) scene.putBack();
    this.#selected = this.#drag = undefined;
    if (scene.game.state?.nextActionType !== "ACTION_TYPE_MOVE") this.#landed = undefined;
    this.#say("");
    clearTimeout(this.#timer);
    // The second half of a double tap must find nothing to play.
    const wait = this.#touch ? this.#playedAt + DOUBLE_TAP_MS - performance.now() : 0;
    this.#draw(wait > 0 ? [] : actions);
    if (wait > 0) this.#timer = setTimeout(() => this.#draw(), wait);
  }

  #draw(actions = this.#actions) {
    const scene = this.#scene;
    if (!scene) return;
    const { width, height, margin } = scene.layout;
    const focused = this.#stage.matches(":focus-within");
    this.#offer = offerOf(scene, actions, this.#selected);
    const { targets, dots } = this.#offer;
    this.#preview.replaceChildren();
    scene.marks.replaceChildren(
      this.#preview,
      ...[...dots, ...targets].flatMap(({ marks }) => marks),
    );

    const buttons = targets.map((target) => {
      const { kind, area, label, action, piece } = target;
      const button = html("button", {
        "data-action": kind,
        "aria-label": label,
        "aria-expanded": !action && String(piece === this.#selected),
        onfocus: () => button.matches(":focus-visible") && this.#trace(target),
      });
      const [across, down] = [(area.width ?? 0) / 2 + margin, (area.height ?? 0) / 2 + margin];
      const insets = [
        (area.y - down) / height,
        1 - (area.x + across) / width,
        1 - (area.y + down) / height,
        (area.x - across) / width,
      ];
      button.style.setProperty("inset", insets.map((part) => `${part * 100}%`).join(" "));
      return button;
    });
    // The stage keeps the focus between turns, so that a keyboard never has to find the board again.
    if (focused) this.#stage.focus({ preventScroll: true });
    this.layer.replaceChildren(...buttons);
    if (focused) buttons[0]?.focus({ preventScroll: true });
  }

  /** @param {Target | undefined} target */
  #choose(target) {
    if (!target?.action) {
      this.#select(target?.piece === this.#selected ? undefined : target?.piece);
      return;
    }
    this.#selected = this.#landed = undefined;
    this.#offered = "";
    this.#playedAt = performance.now();
    this.#draw([]);
    this.#timer = setTimeout(() => {
      this.#scene?.putBack();
      this.#draw();
    }, ANSWER_MS);
    this.#play(target.action);
  }

  /** @param {number | undefined} piece */
  #select(piece) {
    if (piece === this.#selected) return;
    this.#selected = piece;
    this.#draw();
  }

  /** Shows where a target leads. @param {Target} [target] */
  #trace(target) {
    const routes = target?.choices.map((choice) => this.#scene?.route(choice) ?? []) ?? [];
    this.#preview.replaceChildren(...routes.map((route) => arrow("route", route)));
  }

  /** @param {MouseEvent} event */
  #point({ clientX, clientY }) {
    const box = this.#stage.getBoundingClientRect();
    const scale = (this.#scene?.layout.width ?? 0) / box.width;
    return { x: (clientX - box.x) * scale, y: (clientY - box.y) * scale };
  }

  /** @param {Point} point @returns {Aim} */
  #aim(point) {
    return (this.#scene && aimAt(this.#scene, this.#offer, point)) ?? { area: point };
  }

  /** @param {string} text @param {Point} [near] What it must not cover. */
  #say(text, near) {
    this.note.textContent = text;
    this.note.classList.toggle("low", !!near && near.y < (this.#scene?.layout.height ?? 0) / 2);
    clearTimeout(this.#noteTimer);
    if (text) this.#noteTimer = setTimeout(() => this.#say(""), NOTE_MS);
  }

  /** @param {Point} point @param {Piece} [blocked] With none, the point is no destination. */
  #refuse(point, blocked) {
    const scene = this.#scene;
    if (scene) this.#say(kindOf(scene.game).whyNot(scene.t, scene.game, blocked), point);
  }

  /** Which button an event came from, or -1. @param {Event} event */
  #indexOf({ target }) {
    return target instanceof Element ? [...this.layer.children].indexOf(target) : -1;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const repeated = event.detail > 1 && performance.now() - this.#playedAt < DOUBLE_TAP_MS;
    // A click from a key or a screen reader has no place.
    if (!event.detail) this.#choose(this.#offer.targets[this.#indexOf(event)]);
    else if (!this.#dragged && !repeated && this.#scene) this.#tap(this.#scene, this.#point(event));
  }

  /** @param {Scene} scene @param {Point} point */
  #tap(scene, point) {
    const { target, blocked } = this.#aim(point);
    const [landed, selected] = [this.#landed, this.#selected];
    const [choice] = target?.kind === "piece" ? target.choices : [];
    this.#landed = undefined;
    // Whoever taps a piece and then its destination means one move, though the first tap played it.
    if (landed && choice?.piece.place === landed.to) {
      return this.#say(scene.t("board.landed"), point);
    }
    const end = landed && scene.layout.area({ ...landed.piece, place: landed.to });
    if (end && covers(scene, end, point)) return;

    // While one piece is selected, a tap on another may be meant as its destination.
    const isOther = selected !== undefined && selected !== target?.piece;
    if (choice && (isOther || kindOf(scene.game).tapSelects)) {
      return this.#select(selected === target?.piece ? undefined : target?.piece);
    }
    this.#choose(target);
    if (choice && target?.action) this.#landed = choice;
    else if (blocked || (!target && selected !== undefined)) this.#refuse(point, blocked);
    else if (target?.kind === "dot" && !target.action && target.piece === undefined) {
      this.#say(scene.t("board.which"), point);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    this.#touch = false;
    const buttons = [...this.layer.querySelectorAll("button")];
    const step = ARROWS[event.key];
    if (step && buttons.length) {
      buttons.at((this.#indexOf(event) + step) % buttons.length)?.focus();
    } else if (event.key === "Escape" && this.#selected !== undefined) {
      const piece = this.#selected;
      this.#select(undefined);
      const index = this.#offer.targets.findIndex((target) => target.piece === piece);
      this.layer.querySelectorAll("button")[index]?.focus();
    } else if (!(event.key === "Enter" && event.repeat)) return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary || event.button) return;
    const from = this.#point(event);
    const { target, blocked } = this.#aim(from);
    const piece = target?.kind === "piece" ? target.piece : undefined;
    this.#touch = event.pointerType !== "mouse";
    this.#dragged = false;
    this.#pressed = { from, pointer: event.pointerId, blocked };
    this.#drag = piece === undefined ? undefined : { piece };
    this.#say("");
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [pressed, drag, point] = [this.#pressed, this.#drag, this.#point(event)];
    if (!event.buttons) this.#trace(this.#aim(point).target);
    if (!event.buttons || pressed?.pointer !== event.pointerId) return;
    if (!this.#dragged && distance(pressed.from, point) < DRAG_AFTER) return;
    if (!this.#dragged && pressed.blocked) this.#refuse(pressed.from, pressed.blocked);
    // Even a drag that lifts nothing ends in a click, which must not count as a tap there.
    this.#dragged = true;
    if (!drag) return;
    drag.lifted = true;
    this.#stage.setPointerCapture(event.pointerId);
    this.#select(drag.piece);
    this.#scene?.hold(drag.piece, point);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [pressed, drag] = [this.#pressed, this.#drag];
    if (pressed?.pointer !== event.pointerId) return;
    this.#pressed = this.#drag = undefined;
    const point = this.#point(event);
    const target = event.type === "pointerup" ? this.#aim(point).target : undefined;
    // A finger that drags where nothing can be lifted scrolls the page, which cancels the press.
    if (event.type !== "pointerup" && pressed.blocked) this.#refuse(pressed.from, pressed.blocked);
    if (!drag?.lifted) return;
    const [choice] = target?.kind === "destination" ? target.choices : [];
    const end = choice && this.#scene?.route(choice).at(-1);
    if (end) {
      this.#scene?.hold(drag.piece, end);
      return this.#choose(target);
    }
    // The piece stays selected, so that its destinations show.
    this.#scene?.putBack();
    const isBack = distance(pressed.from, point) < DRAG_AFTER * 1.5;
    if (event.type === "pointerup" && !isBack) this.#refuse(point);
  }
}
