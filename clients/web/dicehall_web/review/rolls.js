// The rolls of an analysis, and those on which the game turned.

/** @import { RollAnalysisJson } from "dicehall/v1" */

/** @typedef {ReturnType<typeof readRoll>} Roll */
/** @typedef {{roll: Roll, byPlay: boolean, from: number, to: number}} TurningPoint */

const OF_EACH_KIND = 3;
/** Anything less would be shown as no change. */
const LEAST_CHANGE = 0.01;

/** Whole percentage points, as they are shown. @param {number | string | undefined} chance */
export const points = (chance) => Math.round(100 * Number(chance ?? 0));

/** @param {RollAnalysisJson} roll */
export function readRoll({ version = 0, seat = 0, best = [], ...chances }) {
  const [before, rolled, played] = [
    Number(chances.chanceBefore ?? 0),
    Number(chances.chanceAfterRoll ?? 0),
    Number(chances.chanceAfterPlay ?? 0),
  ];
  return { version, seat, best, before, rolled, played, isFlawed: rolled - played >= LEAST_CHANGE };
}

/**
 * The rolls and the plays that changed a chance most, in the game's order.
 * @param {Roll[]} rolls
 * @returns {TurningPoint[]}
 */
export function turningPoints(rolls) {
  const size = (/** @type {TurningPoint} */ { from, to }) => Math.abs(to - from);
  const largest = (/** @type {TurningPoint[]} */ points) =>
    points
      .filter((point) => size(point) >= LEAST_CHANGE)
      .sort((a, b) => size(b) - size(a))
      .slice(0, OF_EACH_KIND);
  return [
    ...largest(rolls.map((roll) => ({ roll, byPlay: false, from: roll.before, to: roll.rolled }))),
    ...largest(rolls.map((roll) => ({ roll, byPlay: true, from: roll.rolled, to: roll.played }))),
  ].sort((a, b) => a.roll.version - b.roll.version);
}
