// How seats are named and marked, and what happened in plain sentences.

/** @import { ActionJson, GameEventJson, GameJson } from "dicehall/v1" */

import { kindOf } from "../games/index.js";
import { inkOn, SHAPES } from "./colors.js";
import { svg } from "./dom.js";
import { capital, list } from "./grammar.js";

/** A sentence may depend on what came before it in its turn. */
export const EVENTS_KEPT = 40;

/** @param {GameJson} game @param {number} seat */
export const seatColor = (game, seat) => kindOf(game).color(game, seat);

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

/**
 * What a move does, after "moves" or "move". Undefined for any other action.
 * @param {GameJson} game
 * @param {ActionJson} action
 */
export const moveWords = (game, action) =>
  kindOf(game).moveWords(action, (seat) => seatName(game, seat), game);

/** @param {GameJson} game @param {ActionJson} action */
function actionWords(game, action) {
  if (action.roll) return `rolls ${list(action.roll.dice ?? [])}`.trim();
  const move = moveWords(game, action);
  if (move) return `moves ${move}`;
  return action.passTurn ? "passes" : action.resign ? "resigns" : "takes the seat back";
}

/**
 * The game may be at the event's version, or any later one.
 * @param {GameJson} game
 * @param {GameEventJson} event
 * @param {GameEventJson[]} [events] An unbroken run that holds it, and ends at the game's version.
 */
export function describeEvent(game, event, events = [event]) {
  const { action, seatChange } = event;
  const name = seatName(game, event.seat ?? 0);
  const late = event.cause === "CAUSE_TIMEOUT";
  if (event.stop) return ENDINGS[event.stop.reason ?? ""] ?? "The game was stopped.";
  if (event.skip) return `${name} runs out of time and loses the turn.`;
  if (event.start) return "The game starts.";
  if (action?.ready) return `${name} is ready.`;
  // Nobody is on turn before the start, or after the event that ends the game.
  const endsGame = game.state?.outcome && event.version === game.state.version;
  const isEarly = event.nextSeat === undefined && !endsGame;
  if (action?.resign && isEarly) return `${name} leaves the table.`;
  if (seatChange) {
    if (seatChange.open) return `The ${seatColor(game, event.seat ?? 0)} seat is open.`;
    if (isEarly && event.cause === "CAUSE_PLAYER") {
      return `${seatChange.displayName?.trim() || "A guest"} joins the table.`;
    }
    if (late) return `${name} runs out of time, and a bot takes over.`;
    if (event.cause === "CAUSE_PLAYER") return `${name} takes the seat back.`;
    const holder = seatChange.displayName || (seatChange.bot ? "A bot" : "A new player");
    return `${holder} now plays ${seatColor(game, event.seat ?? 0)}.`;
  }
  if (!action) return "";
  if (late && action.resign) return `${name} runs out of time and is out.`;
  const stuck = action.roll && event.nextActionType === "ACTION_TYPE_ROLL";
  const sequel = kindOf(game).sequel?.(game, event, events) ?? (stuck ? " and cannot move" : "");
  const words = `${name} ${actionWords(game, action)}${sequel}.`;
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
  END_REASON_NO_SHOW: "A player never came.",
};

/** @type {Record<string, string>} */
const MANNERS = { END_REASON_RESIGNED: " by resignation", END_REASON_TIMED_OUT: " on time" };

/** Empty while the game goes on. @param {GameJson} game */
export function describeOutcome(game) {
  const outcome = game.state?.outcome;
  if (!outcome) return "";
  const { reason = "", winnerSeat, winnerSeats = [] } = outcome;
  const names = list(winnerSeats.map((seat) => seatName(game, seat)));
  const verb = winnerSeats.length < 2 ? "wins" : winnerSeat === undefined ? "share the win" : "win";
  const nobody = reason === "END_REASON_STALEMATE" ? "It is a draw." : "Nobody wins.";
  const result = names ? `${names} ${verb}${MANNERS[reason] ?? ""}.` : nobody;
  return `${ENDINGS[reason] ?? ""} ${result}`.trim();
}
