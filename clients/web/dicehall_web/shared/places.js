// Which place a seat has earned. The board, the seats and the result all ask here, so they agree.

/** @import { GameJson } from "dicehall/v1" */

import { kindOf } from "../games/index.js";

/**
 * Partners share a place, and so do equal scores. Undefined while it is open, or if nobody won.
 * @param {GameJson} game
 * @param {number} seat
 */
export function placeOf(game, seat) {
  const { hasPartners, standing } = kindOf(game);
  const { outcome } = game.state ?? {};
  if (!outcome) {
    // Where teams or points decide, the first to finish may still lose.
    const { place, score } = standing(game, seat);
    return hasPartners(game) || score !== undefined ? undefined : place || undefined;
  }
  const { winnerSeats = [], ranking = [], scores } = outcome;
  if (!winnerSeats.length) return undefined;
  if (winnerSeats.includes(seat)) return 1;
  if (hasPartners(game)) return 2;
  /** @param {number} other */
  const isLevel = (other) =>
    other === seat ||
    (!!scores && scores[other] === scores[seat] && !hasLeft(game, other) && !hasLeft(game, seat));
  const losers = ranking.filter((other) => !winnerSeats.includes(other));
  return winnerSeats.length + losers.findIndex(isLevel) + 1;
}

/** @type {(game: GameJson, seat: number) => boolean} */
const hasLeft = (game, seat) => !!game.seats?.[seat]?.leftReason;

/** The CSS class of a place's medal. @param {number | undefined} place */
export const metalOf = (place = 0) => ["gold", "silver", "bronze"][place - 1] ?? "plain";
