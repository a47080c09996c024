// A saved Tric-Trac game: its shape, and what its events do to its board.

/** @import { Check } from "../../replay/checks.js" */
/** @import { Saved } from "../kind.js" */

import { replaced } from "../../replay/arrays.js";
import { die, fields, flag, integer, list } from "../../replay/checks.js";

/**
 * @typedef {{opposite_doubles?: boolean}} Rules
 * @typedef {{waiting: number, hit: number, finished: number, points: number[]}} Side
 * @typedef {{sides: Side[], dice: number[], steps: number[]}} Position
 * @typedef {{pass?: boolean, from_point: number, to_point: number, hit?: boolean}} Move
 */

const [ENTER, OFF] = [0, 25];

/** @type {Saved<Position, Move, Rules>} */
export const saved = {
  mostSeats: 2,
  checks,
  rules: (rules) => rules,

  after({ sides, dice, steps }, event, _turn, { rules }) {
    const { move } = event;
    if (event.roll) [dice, steps] = [event.roll.dice, stepsOf(event.roll.dice, rules)];
    if (move && !move.pass) {
      sides = sides.map((side, seat) => (seat === event.seat ? moved : struck)(side, move));
      steps = steps.slice(1);
    }
    return event.next_action_type === "move"
      ? { sides, dice, steps }
      : { sides, dice: [], steps: [] };
  },

  board: ({ sides, dice, steps }) => structuredClone({ sides, dice, steps }),

  pieces: ({ sides }) => sides.map((side) => [side.waiting, side.hit, side.finished, side.points]),

  result({ sides }, left) {
    const merit = sides.map(({ finished }, seat) => (left.includes(seat) ? -1 : finished));
    const ranking = (merit[1] ?? 0) > (merit[0] ?? 0) ? [1, 0] : [0, 1];
    const isWon = merit.includes(15);
    const winners = isWon || left.length ? ranking.slice(0, 1) : [];
    return { ranking, winners, isShared: false, isWon, scores: [] };
  },

  action: ({ pass, from_point: fromPoint, to_point: toPoint, hit }) =>
    pass ? { passTurn: {} } : { tricTracMove: { fromPoint, toPoint, hit } },
};

function checks() {
  const checkers = integer(0, 15);
  const points = list(checkers, 24);
  const side = fields({ waiting: checkers, hit: checkers, finished: checkers, points });
  const step = fields({ from_point: integer(0, 24), to_point: integer(1, 25), hit: flag });
  return {
    dice: list(die, 2),
    rules: {},
    position: { sides: list(side, 2), steps: list(die, 0, 8) },
    move: /** @type {Check} */ ((value, path) => value?.pass === true || step(value, path)),
  };
}

/**
 * A file records a roll's dice but not its steps, which the board shows.
 * @type {(dice: number[], rules: Rules) => number[]}
 */
function stepsOf(dice, rules) {
  const [low, high] = [Math.min(...dice), Math.max(...dice)];
  if (low === 1 && high === 2) return [1, 1, 2, 2, 5, 5, 6, 6];
  const second = rules.opposite_doubles ? 7 - low : low;
  return low === high ? [low, low, second, second] : [low, high];
}

/** @type {(side: Side, move: Move) => Side} */
function moved({ waiting, hit, finished, points }, { from_point: from, to_point: to }) {
  if (from === ENTER && hit) hit -= 1;
  else if (from === ENTER) waiting = drawable(waiting - 1);
  if (to === OFF) finished = drawable(finished + 1);
  points = points.map((count, index) =>
    drawable(count + Number(index + 1 === to) - Number(index + 1 === from)),
  );
  return { waiting, hit, finished, points };
}

/** @type {(side: Side, move: Move) => Side} */
function struck(side, move) {
  if (!move.hit || move.to_point === OFF) return side;
  return {
    ...side,
    hit: drawable(side.hit + 1),
    points: replaced(side.points, 24 - move.to_point, 0),
  };
}

/**
 * Moves are not judged, so a made-up file can move checkers that are not there.
 * @param {number} count
 */
const drawable = (count) => Math.min(Math.max(count, 0), 15);
