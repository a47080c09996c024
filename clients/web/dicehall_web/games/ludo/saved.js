// A saved Ludo game: its shape, and what its events do to its board.

/** @import { LudoTeamJson, LudoVerbJson } from "dicehall/v1" */
/** @import { Saved } from "../kind.js" */

import { count, die, fields, flag, integer, list, must, optional } from "../../replay/checks.js";
import { square } from "./squares.js";

/**
 * @typedef {object} Rules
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
 *
 * @typedef {object} Move
 * @property {number} token_id
 * @property {number} die_index
 * @property {number} from_progress
 * @property {number} to_progress
 * @property {number} [killed_token_id]
 */

const [YARD, START, GOAL, BEFORE_START] = [-1, 0, 56, 57];
const ROUTE = Array.from({ length: GOAL + 1 }, (_, progress) => progress);
const RING = [...ROUTE.slice(0, 51), BEFORE_START];

/** @type {Saved<Position, Move, Rules>} */
export const saved = {
  mostSeats: 4,
  checks,

  foreign: (json) =>
    ["players", "tokens", "playerTurn"].filter((key) => json?.[key] !== undefined).length > 1 &&
    "This is a ludo.js state, which has no seats and no proof of its dice. " +
      "Import it with “dicehall import”, then export it in Dicehall’s format.",

  rules: (rules) =>
    rules.points?.goal_bonus === GOAL
      ? { ...rules, points: { ...rules.points, goal_bonus: undefined } }
      : rules,

  after(before, event, turn, { rules, outcome }) {
    let { progress, kills, dice, used, placed, turns } = before;
    const { seat = 0, move } = event;
    const ending = event.next_seat === undefined && outcome?.reason;
    if (event.roll) [dice, used] = [event.roll.dice, []];
    if (event.resign) progress = sentToYard(progress, seat);
    if (move) {
      used = dice.map((_, index) => index === move.die_index || Boolean(used[index]));
      progress = progress.with(move.token_id, move.to_progress);
      if (move.killed_token_id !== undefined) {
        progress = progress.with(move.killed_token_id, rules.killed_to_start ? START : YARD);
        kills = plusOne(kills, seat);
      }
      const ascended = tokensOf(progress, seat).filter((at) => at === GOAL).length;
      if (ascended >= (rules.tokens_to_win || 4) && !placed.includes(seat)) {
        placed = [...placed, seat];
        if (ending !== "won") progress = sentToYard(progress, seat);
      }
    }
    if (event.next_action_type !== "move") [dice, used] = [[], []];
    const turnPassed = ending ? ending === "turn_limit" : event.next_seat !== turn;
    if (turns && turnPassed) turns = plusOne(turns, turn);
    return { progress, kills, dice, used, placed, turns };
  },

  board({ progress, kills, dice, used, placed, turns }, rules) {
    const { goal_bonus = GOAL, kill_bonus = 0, turn_limit = 0 } = rules.points ?? {};
    const worth = progress.map((at) => Math.max(at, 0) + (at === GOAL ? goal_bonus : 0));
    return {
      players: kills.map((count, seat) => ({
        team: teamOf(rules, seat),
        kills: count,
        place: placed.indexOf(seat) + 1,
        score: rules.points && tokensOf(worth, seat).reduce((a, b) => a + b, kill_bonus * count),
        turnsLeft: turns && turn_limit - (turns[seat] ?? 0),
      })),
      tokens: progress.map((at, id) => {
        const team = teamOf(rules, Math.floor(id / 4));
        const coord = at === YARD ? {} : square(team, at);
        const ascend = at === GOAL;
        return { id, team, progress: at, coord, active: at !== YARD && !ascend, ascend };
      }),
      dice: dice.map((value, index) => ({ value, used: Boolean(used[index]) })),
    };
  },

  pieces: ({ progress }) => progress,

  action(move, rules) {
    const { token_id: tokenId, killed_token_id: killedTokenId } = move;
    const team = teamOf(rules, Math.floor(tokenId / 4));
    const path = steppedOn(move.from_progress, move.to_progress).map((at) => square(team, at));
    /** @type {LudoVerbJson[]} */
    const verbs = [];
    if (move.from_progress === YARD) verbs.push("LUDO_VERB_BORN");
    if (move.to_progress === GOAL) verbs.push("LUDO_VERB_ASCEND");
    if (killedTokenId !== undefined) verbs.push("LUDO_VERB_KILL");
    verbs.push("LUDO_VERB_MOVE");
    const to = square(team, move.to_progress);
    return { ludoMove: { tokenId, dieIndex: move.die_index, verbs, to, path, killedTokenId } };
  },
};

/** @param {number} seats */
function checks(seats) {
  const [token, progress, number] = [integer(0, 4 * seats - 1), integer(-1, 57), optional(count)];
  return {
    dice: list(die, 1, 4),
    rules: {
      player_count: must("the number of seats", (value) => value === seats),
      dice_count: integer(1, 4),
      born_on: list(die, 0, 6),
      tokens_to_win: number,
      points: optional(fields({ goal_bonus: number, kill_bonus: number, turn_limit: number })),
    },
    position: {
      progress: list(progress, 4 * seats),
      kills: list(count, seats),
      used: list(flag, 0, 4),
      placed: list(integer(0, seats - 1), 0, seats),
      turns: optional(list(count, seats)),
    },
    move: fields({
      token_id: token,
      die_index: integer(0, 3),
      from_progress: progress,
      to_progress: integer(0, 57),
      killed_token_id: optional(token),
    }),
  };
}

/** @type {(rules: Rules, seat: number) => LudoTeamJson} */
function teamOf(rules, seat) {
  const corner = seat === 1 && rules.opposite_seats ? "TR" : ["BL", "BR", "TR", "TL"][seat];
  return /** @type {LudoTeamJson} */ (`LUDO_TEAM_${corner}`);
}

/** @type {(from: number, to: number) => number[]} */
function steppedOn(from, to) {
  if (from < to && to <= GOAL) return ROUTE.slice(from + 1, to + 1);
  const pastStart = to === BEFORE_START ? [] : RING.slice(0, to + 1);
  return [...RING.slice(RING.indexOf(from) + 1), ...pastStart];
}

/** @type {(byToken: number[], seat: number) => number[]} */
const tokensOf = (byToken, seat) => byToken.slice(4 * seat, 4 * seat + 4);

/** @type {(progress: number[], seat: number) => number[]} */
const sentToYard = (progress, seat) =>
  progress.map((at, id) => (Math.floor(id / 4) === seat && at !== GOAL ? YARD : at));

/** @type {(counts: number[], seat: number) => number[]} */
const plusOne = (counts, seat) => counts.with(seat, (counts[seat] ?? 0) + 1);
