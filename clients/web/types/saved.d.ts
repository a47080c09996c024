import { DicehallElement } from "./element.js";

/** What the replay, the review and the check share. Each shows a game on the service, or a file. */
export class SavedGameElement extends DicehallElement {
  /** The service's HTTP address. Unset: the page's own origin. */
  address: string;
  /**
   * A seat's token, the spectators', or a read key. Unset: it asks for a file. Empty: it waits.
   * The property is never copied to the attribute.
   */
  token: string;
  /** The game, if `token` is a key. Its attribute is `game-id`. Empty: it waits. */
  gameId: string;
  /** A table's `proof`, if the game was played on another origin. It goes into a saved file. */
  proof: string;
  /** The game as a file, with the player's proof. Another element can `open` it. */
  readonly file: File | undefined;
  /** Shows a saved game. It resolves once that, or an error, is shown. */
  open(blob: Blob): Promise<void>;
  /** Has the browser download `file`. */
  save(): void;
}
