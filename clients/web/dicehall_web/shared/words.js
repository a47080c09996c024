// How seats are named and marked, and what happened in plain sentences.

/** @import { ActionJson, GameEventJson, GameJson, LudoMoveJson, TricTracMoveJson } from "dicehall/v1" */
import { svg } from "./dom.js";

/** @typedef {"red" | "green" | "yellow" | "blue" | "white" | "black"} Color */

/** @type {Record<string, Color>} */
export const TEAM_COLORS = {
  LUDO_TEAM_BL: "red",
  LUDO_TEAM_BR: "green",
  LUDO_TEAM_TR: "yellow",
  LUDO_TEAM_TL: "blue",
};

/** Each colour has a shape, for those who cannot tell colours apart. Paths fit a radius of 10. */
export const SHAPES = {
  red: "M0 9C-14 0-8-13 0-5C8-13 14 0 0 9Z",
  green: "M0-10L9 6H-9Z",
  yellow: "M0-10L9 0L0 10L-9 0Z",
  blue: "M-7-7H7V7H-7Z",
  white: "M-6 0A6 6 0 1 0 6 0A6 6 0 1 0-6 0Z",
  black: "M-2-8H2V-2H8V2H2V8H-2V2H-8V-2H-2Z",
};

/** What can be read on a colour. @param {string} color */
export const inkOn = (color) => (color === "yellow" || color === "white" ? "#40300c" : "#fff");

/**
 * @param {GameJson} game
 * @param {number} seat
 * @returns {Color}
 */
export function seatColor(game, seat) {
  if (game.rules?.tricTrac || game.state?.tricTrac) return seat ? "black" : "white";
  const team = game.state?.ludo?.players?.[seat]?.team ?? "";
  const corner = seat && game.rules?.ludo?.oppositeSeats ? 2 : seat;
  return TEAM_COLORS[team] ?? Object.values(TEAM_COLORS)[corner] ?? "red";
}

/** @param {GameJson} game @param {number} seat */
export function seatName(game, seat) {
  return game.seats?.[seat]?.displayName?.trim() || capital(seatColor(game, seat));
}

/** A seat's piece in small, to stand by its name. @param {GameJson} game @param {number} seat */
export function seatMark(game, seat) {
  const color = seatColor(game, seat);
  const disc = svg("circle", { r: 15, stroke: "#888a", "stroke-width": 1.5 });
  disc.style.setProperty("fill", `var(--${color})`);
  return svg(
    "svg",
    { class: "mark", viewBox: "-16 -16 32 32", width: 24, height: 24, "aria-hidden": "true" },
    disc,
    svg("path", { d: SHAPES[color], fill: inkOn(color) }),
  );
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Such as "1, 2 and 3". @param {(string | number)[]} items */
export function list(items) {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/**
 * What a move does, after "moves" or "move".
 * @param {GameJson} game
 * @param {LudoMoveJson} move
 */
export function ludoMoveWords(game, { tokenId = 0, verbs = [], path = [], killedTokenId }) {
  let way = path.length ? `by ${count(path.length, "square")}` : "on";
  if (verbs.includes("LUDO_VERB_BORN")) way = "out of the yard";
  if (verbs.includes("LUDO_VERB_ASCEND")) way = "to the goal";
  const victim = killedTokenId === undefined ? "" : seatName(game, killedTokenId >> 2);
  return `token ${(tokenId % 4) + 1} ${way}${victim && `, capturing ${victim}'s token`}`;
}

/** @param {TricTracMoveJson} move */
export function tricTracMoveWords({ fromPoint = 0, toPoint = 0, hit }) {
  let way = `${toPoint < fromPoint ? "back " : ""}from point ${fromPoint} to ${toPoint}`;
  if (!fromPoint) way = `in to point ${toPoint}`;
  if (toPoint === 25) way = `off the board from point ${fromPoint}`;
  return `a checker ${way}${hit ? ", with a hit" : ""}`;
}

/** @param {GameJson} game @param {ActionJson} action */
function actionWords(game, action) {
  if (action.roll) return `rolls ${list(action.roll.dice ?? [])}`.trim();
  if (action.ludoMove) return `moves ${ludoMoveWords(game, action.ludoMove)}`;
  if (action.tricTracMove) return `moves ${tricTracMoveWords(action.tricTracMove)}`;
  return action.passTurn ? "passes" : action.resign ? "resigns" : "takes the seat back";
}

/**
 * The game gives only names, so it may be at any version.
 * @param {GameJson} game
 * @param {GameEventJson} event
 */
export function describeEvent(game, event) {
  const { action, seatChange } = event;
  const name = seatName(game, event.seat ?? 0);
  const late = event.cause === "CAUSE_TIMEOUT";
  if (event.stop) return ENDINGS[event.stop.reason ?? ""] ?? "The game was stopped.";
  if (event.skip) return `${name} runs out of time and loses the turn.`;
  if (seatChange) {
    if (late) return `${name} runs out of time, and a bot takes over.`;
    if (event.cause === "CAUSE_PLAYER") return `${name} takes the seat back.`;
    const holder = seatChange.displayName || (seatChange.bot ? "A bot" : "A new player");
    return `${holder} now plays ${seatColor(game, event.seat ?? 0)}.`;
  }
  if (!action) return "";
  if (late && action.resign) return `${name} runs out of time and is out.`;
  const stuck = action.roll && event.nextActionType === "ACTION_TYPE_ROLL";
  const words = `${name} ${actionWords(game, action)}${stuck ? " and cannot move" : ""}.`;
  return late ? `Out of time: ${words}` : words;
}

/** @type {Record<string, string>} */
const ENDINGS = {
  END_REASON_STALEMATE: "Nobody can move any more.",
  END_REASON_LENGTH_LIMIT: "The game went on too long.",
  END_REASON_CANCELLED: "The game was cancelled.",
  END_REASON_ABANDONED: "The game was abandoned.",
  END_REASON_TURN_LIMIT: "All the turns have been played.",
  END_REASON_TIME_UP: "Time is up.",
};

/** @type {Record<string, string>} */
const MANNERS = { END_REASON_RESIGNED: " by resignation", END_REASON_TIMED_OUT: " on time" };

/** Empty while the game goes on. @param {GameJson} game */
export function describeOutcome(game) {
  const outcome = game.state?.outcome;
  if (!outcome) return "";
  const {
    reason = "",
    winnerSeat,
    winnerSeats = winnerSeat === undefined ? [] : [winnerSeat],
  } = outcome;
  const names = list(winnerSeats.map((seat) => seatName(game, seat)));
  const verb = winnerSeats.length < 2 ? "wins" : winnerSeat === undefined ? "share the win" : "win";
  const nobody = reason === "END_REASON_STALEMATE" ? "It is a draw." : "Nobody wins.";
  const result = names ? `${names} ${verb}${MANNERS[reason] ?? ""}.` : nobody;
  return `${ENDINGS[reason] ?? ""} ${result}`.trim();
}
