import type { DicehallBoard } from "./board.js";
import { SavedGameElement } from "./saved.js";

/**
 * Steps both ways through a game on the service, or through a saved file. Left and Right step,
 * Page Up and Page Down go ten steps, Home and End go all the way, and Space plays or pauses.
 */
export class DicehallReplay extends SavedGameElement {
  /** The version on the board, from 0. Setting it pauses, and goes to the nearest that there is. */
  version: number;
  /** The board inside, whose `game` is that version. */
  readonly board: DicehallBoard;
}

declare global {
  interface HTMLElementTagNameMap {
    "dicehall-replay": DicehallReplay;
  }
}
