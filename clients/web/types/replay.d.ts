import type { DicehallBoard } from "./board.js";
import { DicehallElement } from "./element.js";

/**
 * Steps both ways through a game on the service, or through a saved file. Left and Right step,
 * Page Up and Page Down go ten steps, Home and End go all the way, and Space plays or pauses.
 */
export class DicehallReplay extends DicehallElement {
  /** The service's HTTP address. Unset: the page's own origin. */
  address: string;
  /** A seat's token or the spectators'. Unset: it asks for a file. Empty: it waits. */
  token: string;
  /** The version on the board, from 0. Setting it pauses, and goes to the nearest that there is. */
  version: number;
  /** The board inside, whose `game` is that version. */
  readonly board: DicehallBoard;
  /** Shows a saved game. It resolves once that, or an error, is shown. */
  open(blob: Blob): Promise<void>;
}

declare global {
  interface HTMLElementTagNameMap {
    "dicehall-replay": DicehallReplay;
  }
}
