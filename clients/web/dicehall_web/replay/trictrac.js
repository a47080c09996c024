// What the events of a saved Tric-Trac game do to its board.

/** @import { Rules } from "./format.js" */
/** @import { Kind } from "./history.js" */

/**
 * @typedef {{waiting: number, hit: number, finished: number, points: number[]}} Side
 * @typedef {{sides: Side[], dice: number[], steps: number[]}} Position
 * @typedef {{pass?: boolean, from_point: number, to_point: number, hit?: boolean}} Move
 */

const [ENTER, OFF] = [0, 25];

/** @type {Kind<Position, Move>} */
export const tricTrac = {
  name: "tricTrac",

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

  action: ({ pass, from_point: fromPoint, to_point: toPoint, hit }) =>
    pass ? { passTurn: {} } : { tricTracMove: { fromPoint, toPoint, hit } },
};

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
  return { ...side, hit: drawable(side.hit + 1), points: side.points.with(-move.to_point, 0) };
}

/**
 * Moves are not judged, so a made-up file can move checkers that are not there.
 * @param {number} count
 */
const drawable = (count) => Math.min(Math.max(count, 0), 15);
