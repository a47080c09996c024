// A saved Ludo game: its shape, and what its events do to its board.

/** @import { LudoRulesJson, LudoTeamJson, LudoVerbJson } from "dicehall/v1" */
/** @import { Board } from "./squares.js" */
/** @import { Saved } from "../kind.js" */

import { replaced } from "../../replay/arrays.js";
import {
  count,
  die,
  fields,
  flag,
  integer,
  list,
  must,
  oneOf,
  optional,
} from "../../replay/checks.js";
import { armOf, boardOf, coordOf, steppedOn, YARD } from "./squares.js";
import { bonusOf } from "./words.js";

/**
 * @typedef {object} Rules
 * @property {number} player_count
 * @property {string} [variant]
 * @property {boolean} [clockwise_turns]
 * @property {boolean} [bounce_back]
 * @property {boolean} [partners]
 * @property {number} [tokens_to_win]
 * @property {boolean} [opposite_seats]
 * @property {boolean} [killed_to_start]
 * @property {{goal_bonus?: number, kill_bonus?: number, turn_limit?: number}} [points]
 *
 * @typedef {object} Position
 * @property {number[]} progress
 * @property {number[]} kills
 * @property {number[]} dice
 * @property {boolean[]} used
 * @property {number[]} placed
 * @property {number[]} [turns]
 * @property {number} [last_moved] In this turn.
 *
 * @typedef {object} Move
 * @property {number} token_id
 * @property {number} die_index
 * @property {number} from_progress
 * @property {number} to_progress
 * @property {number} [killed_token_id]
 */

const START = 0;
const GOAL_BONUS = 56;
const TEAMS = ["BL", "TL", "TR", "BR"]; // By arm.
const PAIRS = [
  [0, 2],
  [1, 3],
];
const BY_SCORE = ["stalemate", "turn_limit", "time_up"];
/** A roll of Parchís grows by a die for each kill and each goal. */
const MOST_DICE = 25;

/** @type {Saved<Position, Move, Rules>} */
export const saved = {
  mostSeats: 6,
  checks,

  foreign: (json) =>
    ["players", "tokens", "playerTurn"].filter((key) => json?.[key] !== undefined).length > 1 &&
    "file.ludoJs",

  rules: (rules) => ({
    ...rules,
    ...(rules.variant && { variant: seating(rules).variant }),
    ...(rules.variant === "parchis" && { born_on: undefined }),
    ...(rules.points?.goal_bonus === GOAL_BONUS && {
      points: { ...rules.points, goal_bonus: undefined },
    }),
  }),

  after(before, event, turn, { rules, outcome }) {
    let { progress, kills, dice, used, placed, turns, last_moved } = before;
    const board = boardOf(seating(rules));
    const isParchis = rules.variant === "parchis";
    const { seat = 0, move } = event;
    const ending = event.next_seat === undefined && outcome?.reason;
    if (event.roll) [dice, used] = [event.roll.dice, []];
    const isThirdSix = isParchis && event.roll?.dice[0] === 6 && event.next_seat !== seat;
    if (isThirdSix && last_moved !== undefined && (progress[last_moved] ?? 0) <= board.lastOnRing) {
      progress = replaced(progress, last_moved, YARD);
    }
    if (event.resign) progress = sentToYard(board, progress, seat);
    if (move) {
      last_moved = move.token_id;
      used = dice.map((_, index) => index === move.die_index || Boolean(used[index]));
      progress = replaced(progress, move.token_id, move.to_progress);
      if (move.killed_token_id !== undefined) {
        progress = replaced(progress, move.killed_token_id, rules.killed_to_start ? START : YARD);
        kills = plusOne(kills, seat);
      }
      if (isParchis) dice = [...dice, bonusOf({ verbs: verbsOf(board, move) })];
      const ascended = tokensOf(progress, seat).filter((at) => hasAscended(board, at)).length;
      if (ascended >= (rules.tokens_to_win || 4) && !placed.includes(seat)) {
        placed = [...placed, seat];
        if (ending !== "won") progress = sentToYard(board, progress, seat);
      }
    }
    if (event.next_action_type !== "move") [dice, used] = [[], []];
    const turnPassed = ending ? ending === "turn_limit" : event.next_seat !== turn;
    if (turns && turnPassed) turns = plusOne(turns, turn);
    if (turnPassed) last_moved = undefined;
    return { progress, kills, dice, used, placed, turns, last_moved };
  },

  board(position, rules) {
    const { progress, kills, dice, used, placed, turns } = position;
    const board = boardOf(seating(rules));
    const [scores, turn_limit] = [scoresOf(position, rules), rules.points?.turn_limit ?? 0];
    return {
      players: kills.map((count, seat) => ({
        team: teamOf(rules, seat),
        kills: count,
        place: placed.indexOf(seat) + 1,
        score: scores[seat],
        turnsLeft: turns && turn_limit - (turns[seat] ?? 0),
      })),
      tokens: progress.map((at, id) => {
        const [team, ascend] = [teamOf(rules, id >> 2), hasAscended(board, at)];
        const coord = team && coordAt(rules, id, at);
        return { id, team, progress: at, coord, active: at !== YARD && at !== board.goal, ascend };
      }),
      dice: dice.map((value, index) => ({ value, used: Boolean(used[index]) })),
    };
  },

  pieces: ({ progress }) => progress,
  result,

  action(move, rules, { dice }) {
    const board = boardOf(seating(rules));
    const { token_id: tokenId, die_index: dieIndex, killed_token_id: killedTokenId } = move;
    const { from_progress: from, to_progress: toProgress } = move;
    const overshoots = from < board.goal && from + (dice[dieIndex] ?? 0) > board.goal;
    const bounces = Boolean(rules.bounce_back) && overshoots;
    const steps = board.isStandard ? steppedOn(board, from, toProgress, bounces) : [];
    const path = steps.map((at) => coordAt(rules, tokenId, at));
    const [verbs, to] = [verbsOf(board, move), path.at(-1)];
    return { ludoMove: { tokenId, dieIndex, verbs, to, path, killedTokenId, toProgress, bounces } };
  },
};

/** Empty unless the game is for points. @param {Position} position @param {Rules} rules */
function scoresOf({ progress, kills }, rules) {
  if (!rules.points) return [];
  const { goal } = boardOf(seating(rules));
  const { goal_bonus = GOAL_BONUS, kill_bonus = 0 } = rules.points;
  const worth = progress.map((at) => Math.max(at, 0) + (at === goal ? goal_bonus : 0));
  return kills.map((count, seat) => sum(tokensOf(worth, seat)) + kill_bonus * count);
}

/** As "Endings" in docs/ludo.md has it. @type {Saved<Position, Move, Rules>["result"]} */
function result(position, left, reason, rules) {
  const { progress, kills, placed } = position;
  const { goal } = boardOf(seating(rules));
  const scores = scoresOf(position, rules);
  const distances = progress.map((at) => (at > goal ? START : at));
  /** @param {number[]} seats */
  const total = (...seats) =>
    sum(seats.map((seat) => scores[seat] ?? sum(tokensOf(distances, seat))));
  const racing = [...kills.keys()].filter((seat) => !placed.includes(seat) && !left.includes(seat));
  const order = [...placed, ...racing.sort((a, b) => total(b) - total(a)), ...[...left].reverse()];

  const sides = rules.partners ? PAIRS : racing.map((seat) => [seat]);
  const most = Math.max(...sides.map((side) => total(...side)));
  const leading = sides.filter((side) => total(...side) === most);
  const finished = rules.partners
    ? PAIRS.find((pair) => pair.every((seat) => placed.includes(seat)))
    : placed.length > 0 && placed.slice(0, 1);
  const remaining = sides.filter((side) => !side.some((seat) => left.includes(seat)));
  const decided = finished || (remaining.length === 1 && remaining[0]);
  const onPoints = rules.points && BY_SCORE.includes(reason) ? leading : [];
  const winning = decided ? [decided] : onPoints;
  const ahead = (rules.partners && (decided || leading[0])) || [];
  return {
    ranking: order.sort((a, b) => Number(ahead.includes(b)) - Number(ahead.includes(a))),
    winners: winning.flat().sort(),
    isShared: winning.length > 1,
    isWon: Boolean(finished),
    scores,
  };
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {Board} board @param {Move} move */
function verbsOf(board, { from_progress: from, to_progress: to, killed_token_id: killed }) {
  /** @type {LudoVerbJson[]} */
  const verbs = [];
  if (from === YARD) verbs.push("LUDO_VERB_BORN");
  if (hasAscended(board, to) && !hasAscended(board, from)) verbs.push("LUDO_VERB_ASCEND");
  if (killed !== undefined) verbs.push("LUDO_VERB_KILL");
  verbs.push("LUDO_VERB_MOVE");
  return verbs;
}

/** @param {number} seats @param {Rules | undefined} rules They are not checked yet. */
function checks(seats, rules) {
  const variants = seats > 4 ? ["parchis"] : ["maedn", "parchis"];
  const variant = variants.find((name) => name === rules?.variant);
  const last = boardOf(seating({ variant, player_count: seats })).goal + (variant ? 0 : 1);
  const [token, progress, number] = [integer(0, 4 * seats - 1), integer(-1, last), optional(count)];
  const isParchis = variant === "parchis";
  const mostDice = isParchis ? MOST_DICE : 4;
  return {
    dice: list(die, 1, 4),
    rules: {
      player_count: must("the number of seats", (value) => value === seats),
      variant: optional(oneOf(...variants)),
      opposite_seats: must("off, but for two seats", (value) => !value || seats === 2),
      dice_count: integer(1, 4),
      born_on: list(die, 0, 6),
      tokens_to_win: number,
      points: optional(fields({ goal_bonus: number, kill_bonus: number, turn_limit: number })),
    },
    position: {
      progress: list(progress, 4 * seats),
      kills: list(count, seats),
      dice: list(isParchis ? integer(1, 20) : die, 0, mostDice),
      used: list(flag, 0, mostDice),
      last_moved: optional(token),
      placed: list(integer(0, seats - 1), 0, seats),
      turns: optional(list(count, seats)),
    },
    move: fields({
      token_id: token,
      die_index: integer(0, mostDice - 1),
      from_progress: progress,
      to_progress: integer(0, last),
      killed_token_id: optional(token),
    }),
  };
}

/** The rules that decide the board and each seat's arm, as the API spells them. @param {Rules} rules */
const seating = (rules) =>
  /** @type {LudoRulesJson} */ ({
    playerCount: rules.player_count,
    variant: rules.variant && `LUDO_VARIANT_${rules.variant.toUpperCase()}`,
    oppositeSeats: rules.opposite_seats,
    clockwiseTurns: rules.clockwise_turns,
  });

/** Only the standard board has teams. @param {Rules} rules @param {number} seat */
function teamOf(rules, seat) {
  if (!boardOf(seating(rules)).isStandard) return undefined;
  return /** @type {LudoTeamJson} */ (`LUDO_TEAM_${TEAMS[armOf(seating(rules), seat)]}`);
}

/** @param {Rules} rules @param {number} tokenId @param {number} progress */
function coordAt(rules, tokenId, progress) {
  const board = boardOf(seating(rules));
  return coordOf(board, board.routes[armOf(seating(rules), tokenId >> 2)]?.[progress]);
}

/** @type {(board: Board, progress: number) => boolean} */
const hasAscended = ({ firstGoal, goal }, progress) => progress >= firstGoal && progress <= goal;

/** @type {(byToken: number[], seat: number) => number[]} */
const tokensOf = (byToken, seat) => byToken.slice(4 * seat, 4 * seat + 4);

/** @type {(board: Board, progress: number[], seat: number) => number[]} */
const sentToYard = (board, progress, seat) =>
  progress.map((at, id) => (Math.floor(id / 4) === seat && !hasAscended(board, at) ? YARD : at));

/** @type {(counts: number[], seat: number) => number[]} */
const plusOne = (counts, seat) => replaced(counts, seat, (counts[seat] ?? 0) + 1);
