// Taps, drags and keys. Each target is a real button, laid over the picture.

/** @import { ActionJson } from "dicehall/v1" */
/** @import { Point } from "./layout.js" */
/** @import { Target } from "./offers.js" */
/** @import { Scene } from "./scene.js" */

import { html, svg } from "../shared/dom.js";
import { distance, targetsOf } from "./offers.js";
import { arrow } from "./shapes.js";

/** How far from a target a tap or a drop still means it. */
const REACH = 50;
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
  #preview = svg("g");
  /** @type {Scene | undefined} */
  #scene;
  /** @type {ActionJson[]} */
  #actions = [];
  #offered = "";
  /** @type {Target[]} */
  #targets = [];
  /** @type {number | undefined} */
  #selected;
  /** @type {{piece: number, from: Point, pointer: number, lifted?: boolean} | undefined} */
  #drag;
  #dragged = false;
  #touch = false;
  #playedAt = -Infinity;
  #timer = 0;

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
    this.#targets = targetsOf(scene, actions, this.#selected);
    this.#preview.replaceChildren();
    scene.marks.replaceChildren(this.#preview, ...this.#targets.flatMap(({ marks }) => marks));

    const buttons = this.#targets.map((target) => {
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
    this.#selected = undefined;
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

  /** Buttons are wider than squares and overlap, so a pointer means the nearest. @param {Point} point */
  #nearest(point, targets = this.#targets) {
    const near = targets.filter(({ area }) => distance(area, point) < REACH);
    return near.sort((a, b) => distance(a.area, point) - distance(b.area, point))[0];
  }

  /** Which button an event came from, or -1. @param {Event} event */
  #indexOf({ target }) {
    return target instanceof Element ? [...this.layer.children].indexOf(target) : -1;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const pressed = this.#targets[this.#indexOf(event)];
    const repeated = event.detail > 1 && performance.now() - this.#playedAt < DOUBLE_TAP_MS;
    // A click from a key or a screen reader has no place.
    if (!event.detail) this.#choose(pressed);
    else if (!this.#dragged && !repeated) {
      this.#choose(this.#nearest(this.#point(event)) ?? pressed);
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
      const index = this.#targets.findIndex((target) => target.piece === piece);
      this.layer.querySelectorAll("button")[index]?.focus();
    } else if (!(event.key === "Enter" && event.repeat)) return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary || event.button) return;
    const from = this.#point(event);
    const piece = this.#nearest(from)?.piece;
    this.#touch = event.pointerType !== "mouse";
    this.#dragged = false;
    this.#drag = piece === undefined ? undefined : { piece, from, pointer: event.pointerId };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [drag, point] = [this.#drag, this.#point(event)];
    if (!event.buttons) this.#trace(this.#nearest(point));
    if (!event.buttons || drag?.pointer !== event.pointerId) return;
    if (!drag.lifted && distance(drag.from, point) < DRAG_AFTER) return;
    drag.lifted = this.#dragged = true;
    this.#stage.setPointerCapture(event.pointerId);
    this.#select(drag.piece);
    this.#scene?.hold(drag.piece, point);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    if (drag?.pointer !== event.pointerId) return;
    this.#drag = undefined;
    if (!drag.lifted) return;
    const point = this.#point(event);
    // The piece's own place competes, so that putting it back plays nothing.
    const places = this.#targets.filter(({ piece = drag.piece }) => piece === drag.piece);
    const target = event.type === "pointerup" ? this.#nearest(point, places) : undefined;
    const [choice] = target?.kind === "destination" ? target.choices : [];
    const end = choice && this.#scene?.route(choice).at(-1);
    if (end) this.#scene?.hold(drag.piece, end);
    else this.#scene?.putBack();
    if (end) this.#choose(target);
    else this.#select(undefined);
  }
}
