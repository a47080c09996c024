// The board that some rules are played on, in the lengths and angles of `DescribeBoard`.

/** @import { LudoRulesJson } from "dicehall/v1" */
/** @import { Point } from "../../board/layout.js" */

import { FIRST_ARMS } from "./boards.js";

/** @typedef {Point & {angle: number}} Square */
/** @typedef {ReturnType<typeof build>} Board */

export const YARD = -1;

/** @type {Map<string, Board>} */
const boards = new Map();

/** @param {LudoRulesJson} rules */
export function boardOf({ variant, playerCount = 4 }) {
  const name = variant?.split("_")[2]?.toLowerCase().replace("unspecified", "") || "ludo";
  const arms = Math.max(4, playerCount);
  const board = boards.get(name + arms) ?? build(name, arms);
  boards.set(name + arms, board);
  return board;
}

/** Every arm is the first, turned round. @param {string} name @param {number} arms */
function build(name, arms) {
  const first = FIRST_ARMS[/** @type {keyof typeof FIRST_ARMS} */ (name + arms)];
  if (!first) {
    throw Object.assign(new Error("this page does not know that board"), {
      reason: "UNKNOWN_GAME",
    });
  }
  const { ring, home, lastOnRing } = first;
  const every = [...Array(arms).keys()];
  const length = ring.length * arms;
  const squares = [ring, home].flatMap((part) =>
    every.flatMap((arm) =>
      part.map(([x = 0, y = 0, angle = 0]) => turned({ x, y, angle }, arm * first.turn)),
    ),
  );
  // By arm and progress, an index into `squares`. Each ends with the square before its start.
  const routes = every.map((arm) => {
    const round = (/** @type {number} */ at) => (arm * ring.length + at) % length;
    const way = home.map((_, at) => length + arm * home.length + at);
    return [...[...Array(lastOnRing + 1).keys()].map(round), ...way, round(length - 1)];
  });
  return { ...first, name, arms, length, squares, routes, isStandard: name + arms === "ludo4" };
}

/** Clockwise about the middle. @param {Point & {angle?: number}} point @param {number} degrees */
export function turned({ x, y, angle = 0 }, degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const round = (/** @type {number} */ length) => Math.round(length * 1000) / 1000;
  return { x: round(x * cos - y * sin), y: round(x * sin + y * cos), angle: angle + degrees };
}

/** @param {LudoRulesJson} rules @param {number} seat */
export function armOf(rules, seat) {
  const { name, isStandard } = boardOf(rules);
  if (rules.oppositeSeats || (name !== "ludo" && rules.playerCount === 2)) return seat * 2;
  return isStandard && !rules.clockwiseTurns ? (4 - seat) % 4 : seat;
}

/** The API's `coord` on the standard board. @param {Board} board @param {number} [index] */
export function coordOf({ squares }, index = -1) {
  const square = squares[index];
  return square ? { x: square.x + 8, y: square.y + 8 } : {};
}

/** What is printed on a square of the ring. @param {Board} board @param {number} index */
export const numberOf = ({ firstNumber, length }, index) =>
  firstNumber && ((firstNumber - 1 + index) % length) + 1;

/**
 * The progress of each square that a move steps on.
 * @param {Board} board
 * @param {number} from
 * @param {number} to
 * @param {boolean} [bounces]
 */
export function steppedOn({ goal, lastOnRing }, from, to, bounces) {
  const route = [...Array(goal + 1).keys()];
  if (bounces) return [...route.slice(from + 1, goal), ...route.slice(to).reverse()];
  if (from < to && to <= goal) return route.slice(from + 1, to + 1);
  const ring = [...route.slice(0, lastOnRing + 1), goal + 1];
  return [...ring.slice(ring.indexOf(from) + 1), ...(to > goal ? [] : ring.slice(0, to + 1))];
}
