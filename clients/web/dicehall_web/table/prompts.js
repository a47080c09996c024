// What the table tells its player, and what it offers them.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Session } from "./session.js" */

import { kindOf } from "../games/index.js";
import { count, list } from "../shared/grammar.js";
import { hasPerson, isWaiting } from "../shared/seats.js";
import { describeOutcome, seatName } from "../shared/words.js";

/**
 * @typedef {object} Prompt
 * @property {string} text
 * @property {"roll" | "move" | "send" | "return"} [due] What the player can do now.
 */

/**
 * @param {Session} session
 * @param {GameJson} game
 * @returns {Prompt}
 */
export function prompt({ seat, drafts, shown, returning }, game) {
  const { turnSeat = 0, outcome } = game.state ?? {};
  if (outcome) return { text: describeOutcome(game) };
  if (isWaiting(game)) return { text: `Waiting for ${missing(game)}` };
  const waiting = `${seatName(game, turnSeat)}’s turn`;
  if (seat === undefined) return { text: waiting };

  const { bot, replacedBy, leftReason } = game.seats?.[seat] ?? {};
  if (leftReason) return { text: `You are out. ${waiting}` };
  if (hasFinished(game, seat)) return { text: `You have finished. ${waiting}` };
  if (returning) return { text: "You will be back once the bot has rolled" };
  if (bot && replacedBy === "CAUSE_TIMEOUT") {
    const due = game.settings?.clock?.allowReturn ? "return" : undefined;
    return { text: "A bot plays for you: time ran out", due };
  }
  if (bot || turnSeat !== seat) return { text: waiting };

  if (shown?.state?.nextActionType === "ACTION_TYPE_MOVE") {
    const { piece, bonusDue } = kindOf(game);
    const bonus = bonusDue?.(game);
    return { text: `Your turn: move a ${piece}${bonus ? ` ${bonus} squares` : ""}`, due: "move" };
  }
  if (drafts.length) return { text: "Send your moves, or undo", due: "send" };
  if (game.settings?.diceMode === "DICE_MODE_CALLER") return { text: "Waiting for your dice" };
  return { text: "Your turn: roll", due: "roll" };
}

/** Such as "Ada and 2 more players". @param {GameJson} game */
function missing(game) {
  const seats = game.seats ?? [];
  const late = seats.flatMap((each, seat) =>
    hasPerson(each) && !each.ready ? seatName(game, seat) : [],
  );
  const open = seats.filter((each) => each.open).length;
  return list(open ? [...late, count(open, "more player")] : late);
}

/** @param {GameJson} game @param {number | undefined} seat */
export function mayResign(game, seat) {
  if (seat === undefined || game.state?.outcome || hasFinished(game, seat)) return false;
  const holder = game.seats?.[seat] ?? {};
  return !holder.leftReason && hasPerson(holder);
}

/** @param {GameJson} game @param {number} seat */
const hasFinished = (game, seat) => !!kindOf(game).standing(game, seat).place;

export const NO_SEAT = "There is no free seat, so you are watching.";

/** @param {{reason: string, message: string}} error */
export function refusalText({ reason, message }) {
  if (reason === "TABLE_FULL") return NO_SEAT;
  const late = ["VERSION_CONFLICT", "NOT_YOUR_TURN", "NOT_SEATED", "GAME_OVER"].includes(reason);
  return late ? "Too late: the game had moved on." : `That did not work: ${message}`;
}

/**
 * @param {{reason: string, message: string}} error
 * @param {boolean} worked The token has shown a game before.
 * @returns {[string, string]} A heading, and what to do about it.
 */
export function failureText({ reason, message }, worked) {
  const ask = "Ask whoever set up the game for a new link.";
  if (reason === "BAD_LINK") {
    return [
      "This is not a link to a game",
      "Part of it may be missing. Check that you copied all of it.",
    ];
  }
  if (reason === "GAME_NOT_FOUND") {
    return ["This game is not here", "Games are removed some time after they end."];
  }
  if (reason === "UNKNOWN_GAME") {
    return ["The game cannot be shown", "This page is too old to know that kind of game."];
  }
  if (reason !== "BAD_CREDENTIALS")
    return ["The game cannot be shown", `The service says: ${message}`];
  // The service gives a token of a game that has been removed the same answer as a wrong one.
  return worked
    ? ["This link has been replaced", `The seat has a new link or a new player. ${ask}`]
    : ["This link does not work", `It was replaced or cut short, or its game is gone. ${ask}`];
}
