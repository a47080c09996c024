import type { v1 } from "dicehall-client";
import { DicehallElement } from "./element.js";

/**
 * A seat at a game, or a spectator's view of it. The slot `after` shows with the result, and
 * `avatar-0` to `avatar-5` replace the seats' faces.
 */
export class DicehallTable extends DicehallElement {
  /** The service's HTTP address. Unset: the page's own origin. */
  address: string;
  /**
   * A seat's token, the spectators', or an invite token. While it is empty, the table waits.
   * People who share a device give their seats' tokens with commas between.
   */
  token: string;
  /** The link to share while seats are open. Unset: with an invite token, the service's page. */
  invitation: string;
  /** The game as the service has stored it. */
  readonly game: v1.GameJson | undefined;
  /** The viewer's seat, if they have one. On a shared device it follows the turn. */
  readonly seat: number | undefined;
  /** What this browser has seen of the dice, for a check on another origin. It fits in a URL. */
  readonly proof: string;
}

declare global {
  interface HTMLElementTagNameMap {
    "dicehall-table": DicehallTable;
  }
}
