// Where things lie on the 15 by 15 Ludo board, whose top left square is (1, 1).

/** @import { Color } from "../../shared/colors.js" */

/** @typedef {{x: number, y: number}} Point */

/** @type {Record<string, Color>} In the order of the seats. */
export const TEAM_COLORS = {
  LUDO_TEAM_BL: "red",
  LUDO_TEAM_BR: "green",
  LUDO_TEAM_TR: "yellow",
  LUDO_TEAM_TL: "blue",
};

/** Clockwise, so a team's index is how far its part of the board is turned from the first's. */
export const TEAMS = ["LUDO_TEAM_BL", "LUDO_TEAM_TL", "LUDO_TEAM_TR", "LUDO_TEAM_BR"];
export const YARD = -1;
export const GOAL = 56;
const BEFORE_START = 57;

/** @param {string | undefined} team */
export const quarter = (team) => Math.max(0, TEAMS.indexOf(team ?? ""));

/**
 * Turns a point clockwise about the middle of the board.
 * @param {Point} point
 * @param {number} quarters
 * @returns {Point}
 */
export function turn({ x, y }, quarters) {
  return quarters % 4 ? turn({ x: 16 - y, y: x }, (quarters + 3) % 4) : { x, y };
}

/**
 * A token's `coord`, which is (0, 0) in the yard.
 * @param {string | undefined} team
 * @param {number} progress
 * @returns {Point}
 */
export function square(team, progress = 0) {
  if (progress === YARD) return { x: 0, y: 0 };
  if (progress > 50 && progress <= GOAL) return turn({ x: 8, y: 65 - progress }, quarter(team));
  const ring = progress === BEFORE_START ? 51 : progress;
  const step = ring % 13;
  const x = step < 5 ? 7 : Math.max(1, 11 - step);
  const y = step < 5 ? 14 - step : Math.min(9, 19 - step);
  return turn({ x, y }, quarter(team) + Math.floor(ring / 13));
}
