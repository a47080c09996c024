// What all the elements share. Games, events and actions are in the API's JSON.

import type { v1 } from "dicehall-client";

/** By key: a template such as "{name} rolls {dice}.", or one for each plural form. */
export type Messages = Record<string, string | Record<string, string>>;

/**
 * What a check found. "dice-only" is a file whose rolls are right, but whose result only the file
 * vouches for. "partly" has imported rolls, and "unchecked" has no roll that could be checked.
 */
export type Verdict = "passed" | "dice-only" | "partly" | "unchecked" | "failed";

/** They all bubble, and leave shadow roots. */
export interface DicehallEvents {
  /** The player has chosen an action on the board at this version. */
  "dicehall-action": CustomEvent<{ action: v1.ActionJson; version: number }>;
  /** A table's game has been read, or has changed. */
  "dicehall-update": CustomEvent<{ game: v1.GameJson; events: v1.GameEventJson[] }>;
  /** An animation has come this far, so what the game says can be told without spoiling a roll. */
  "dicehall-shown": CustomEvent<{ game: v1.GameJson }>;
  /** A table has shown the end of its game, which may have come before it was opened. */
  "dicehall-end": CustomEvent<{ game: v1.GameJson }>;
  /** The player has joined, or has moved to a rematch. The table goes on with this token. */
  "dicehall-token": CustomEvent<{ token: string }>;
  /** A replay, a review or a check has read a game, which is given at its last version. */
  "dicehall-open": CustomEvent<{ game: v1.GameJson; fromFile: boolean }>;
  /** A review shows these figures, by seat, and these sentences. */
  "dicehall-analysis": CustomEvent<{ summary: v1.SeatAnalysisJson[]; message: string }>;
  /** A check has come to its verdict. */
  "dicehall-check": CustomEvent<{ verdict: Verdict; message: string }>;
  /** A replay has put a version on the board. */
  "dicehall-step": CustomEvent<{ version: number }>;
  /**
   * The element cannot go on, and says so. The reason is the service's, or BAD_LINK, BAD_FILE,
   * LOAD_FAILED, OLD_BROWSER, ORIGIN_NOT_LISTED, UNKNOWN_GAME or UNREACHABLE. A table that cannot
   * reach the service goes on trying.
   */
  "dicehall-error": CustomEvent<{ reason: string; message: string }>;
}

export class DicehallElement extends HTMLElement {
  /** Replaces any of the element's words. As an attribute, it is JSON. */
  get messages(): Messages | undefined;
  set messages(messages: Messages | string | null | undefined);
}

declare global {
  interface GlobalEventHandlersEventMap extends DicehallEvents {}
}
