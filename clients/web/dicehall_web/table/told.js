// What the table may tell so far. It trails the session while the board animates, so that no word
// gives a roll away. What a press does is decided from the session itself, and so never waits.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Session } from "./session.js" */

import { seatToPlay } from "./holder.js";
import { versionOf } from "./session.js";

/** @typedef {Pick<Session, "game" | "shown" | "seat" | "log" | "drafts" | "returning" | "isShared">} Told */

/**
 * @param {Session} session
 * @param {GameJson | undefined} shown The game as far as the board's animation has come.
 * @returns {Told}
 */
export function toldOf(session, shown) {
  if (!shown || versionOf(shown) >= versionOf(session.game)) return session;
  const { seat, holder, log, returning, isShared } = session;
  return {
    game: shown,
    shown,
    seat: isShared ? seatToPlay(shown, holder, seat) : seat,
    log: log.filter(({ version = 0 }) => version <= versionOf(shown)),
    drafts: [],
    returning,
    isShared,
  };
}
