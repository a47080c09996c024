// Whom a table plays for: one token's holder, or several seats that share a device.

/** @import { GameJson } from "dicehall/v1" */

import { parseToken } from "../shared/rpc.js";
import { hasPerson, isWaiting } from "../shared/seats.js";

/** @typedef {NonNullable<ReturnType<typeof parseHolder>>} Holder */

/**
 * Its `tokens` are by seat, and the rest describes the first of them.
 * @param {string} text Any one token, or those of several seats of a game with commas between.
 */
export function parseHolder(text) {
  const parts = text.split(",").map((token) => token.trim());
  const first = parseToken(parts[0] ?? "");
  /** @type {Map<number | undefined, string>} */
  const tokens = new Map();
  for (const token of parts) {
    const each = parseToken(token);
    if (!each || each.gameId !== first?.gameId) return undefined;
    tokens.set(each.seat, token);
  }
  if (!first || (parts.length > 1 && tokens.has(undefined))) return undefined;
  return { ...first, token: parts[0] ?? "", tokens };
}

/**
 * Whether a seat is played, has been, or will be, by a person on another device.
 * @param {GameJson} game
 * @param {Holder} holder
 */
export const hasCompany = ({ seats = [] }, { tokens }) =>
  seats.some((each, seat) => !tokens.has(seat) && (!each.bot || each.played));

/**
 * The seat that a shared device plays now. While others play, it is the last one that it played,
 * unless that has left the game.
 * @param {GameJson} game
 * @param {Holder} holder
 * @param {number | undefined} last
 */
export function seatToPlay(game, { tokens }, last) {
  const { seats = [], state } = game;
  const playing = seats.flatMap((each, seat) =>
    tokens.has(seat) && hasPerson(each) && !each.leftReason ? seat : [],
  );
  const due = playing.find((seat) =>
    isWaiting(game) ? !seats[seat]?.ready : seat === state?.turnSeat,
  );
  return due ?? playing.find((seat) => seat === last) ?? playing[0] ?? last;
}
