import type { v1 } from "dicehall-client";
import { DicehallElement } from "./element.js";

/**
 * Draws a game of any kind, and says in `dicehall-action` which action was chosen. It holds no
 * rules and makes no calls. It fills its box, which is square unless it is given a height.
 */
export class DicehallBoard extends DicehallElement {
  /** The viewer, whose side is nearest and whose actions alone are offered. Unset: whoever is on turn. */
  seat: number | undefined;
  /** Offers nothing. */
  readonly: boolean;
  /** Setting it draws at once. */
  game: v1.GameJson | undefined;
  /** The game as far as `show` has animated it. Between events that came together, only its version and turn move. */
  readonly shown: v1.GameJson | undefined;
  /** Actions to draw as arrows, until the position changes. */
  hint: v1.ActionJson[];
  /** Animates and speaks the events, and ends on the game. An older version is ignored. */
  show(game: v1.GameJson, events?: v1.GameEventJson[]): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "dicehall-board": DicehallBoard;
  }
}
