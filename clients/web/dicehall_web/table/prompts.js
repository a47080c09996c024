// What the table tells its player, and what it offers them.

/** @import { GameJson } from "dicehall/v1" */
/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { Told } from "./told.js" */

import "../locales/en/table.js";
import { kindOf } from "../games/index.js";
import { PASSING } from "../shared/rpc.js";
import { hasPerson, isWaiting } from "../shared/seats.js";
import { describeOutcome, seatName } from "../shared/words.js";

/**
 * @typedef {object} Prompt
 * @property {string} text
 * @property {"roll" | "move" | "send" | "return"} [due] What the player can do now.
 */

/**
 * @param {Translator} t
 * @param {Told} told
 * @param {GameJson} game
 * @returns {Prompt}
 */
export function prompt(t, { seat, drafts, shown, returning, isShared }, game) {
  const { turnSeat = 0, outcome } = game.state ?? {};
  if (outcome) return { text: describeOutcome(t, game) };
  if (isWaiting(game)) return { text: t("prompt.waiting", { names: missing(t, game) }) };
  const name = seatName(t, game, turnSeat);
  const waiting = t("prompt.turn", { name });
  if (seat === undefined) return { text: waiting };

  const { bot, replacedBy, leftReason } = game.seats?.[seat] ?? {};
  if (isShared && turnSeat !== seat && !returning) return { text: waiting };
  if (leftReason) return { text: t("prompt.out", { name }) };
  if (hasFinished(game, seat)) return { text: t("prompt.finished", { name }) };
  if (returning) return { text: t("prompt.returning") };
  if (bot && replacedBy === "CAUSE_TIMEOUT") {
    const due = game.settings?.clock?.allowReturn ? "return" : undefined;
    return { text: t("prompt.standIn"), due };
  }
  if (bot || turnSeat !== seat) return { text: waiting };

  const named = (/** @type {string} */ text) =>
    isShared ? t("prompt.named", { name, text }) : text;
  if (shown?.state?.nextActionType === "ACTION_TYPE_MOVE") {
    return { text: named(kindOf(game).movePrompt(t, game)), due: "move" };
  }
  // The board is between events that came together, such as a roll and its only move.
  if (!game.state?.nextActionType) return { text: isShared ? waiting : t("prompt.yours") };
  if (drafts.length) return { text: named(t("prompt.send")), due: "send" };
  if (game.settings?.diceMode === "DICE_MODE_CALLER") return { text: named(t("prompt.dice")) };
  return { text: isShared ? t("prompt.rollNamed", { name }) : t("prompt.roll"), due: "roll" };
}

/** The rule that the player needs to know just now, if there is one. @param {Translator} t @param {Told} told */
export function tip(t, { game, shown, seat, log, drafts }) {
  if (!game || !shown || seat === undefined) return "";
  if (!mayResign(game, seat) || game.seats?.[seat]?.bot) return "";
  return kindOf(game).tip?.(t, shown, [...log, ...(drafts.at(-1)?.events ?? [])], seat) ?? "";
}

/** Such as Ada, and "2 more players". @param {Translator} t @param {GameJson} game */
function missing(t, game) {
  const seats = game.seats ?? [];
  const late = seats.flatMap((each, seat) =>
    hasPerson(each) && !each.ready ? seatName(t, game, seat) : [],
  );
  const open = seats.filter((each) => each.open).length;
  return open ? [...late, t("prompt.more", { count: open })] : late;
}

/** @param {GameJson} game @param {number | undefined} seat */
export function mayResign(game, seat) {
  if (seat === undefined || game.state?.outcome || hasFinished(game, seat)) return false;
  const holder = game.seats?.[seat] ?? {};
  return !holder.leftReason && hasPerson(holder);
}

/** @param {GameJson} game @param {number} seat */
const hasFinished = (game, seat) => !!kindOf(game).standing(game, seat).place;

/**
 * Such as "Team A 120 – 98 Team B", under `partners` and `points` together.
 * @type {(t: Translator, game: GameJson, viewer: number | undefined) => string}
 */
export function teamScores(t, game, viewer) {
  const { hasPartners, standing } = kindOf(game);
  if (!hasPartners(game) || standing(game, 0).score === undefined) return "";
  const score = (/** @type {number} */ seat) => standing(game, seat % 4).score ?? 0;
  const team = (/** @type {number} */ seat) => score(seat) + score(seat + 2);
  const [near, far] = [team(viewer ?? 0), team((viewer ?? 0) + 1)];
  return t(viewer === undefined ? "table.teams" : "table.ownTeam", { near, far });
}

/** @param {Translator} t @param {{reason: string, message: string}} error */
export function refusalText(t, { reason, message }) {
  if (reason === "TABLE_FULL") return t("refusal.full");
  const late = ["VERSION_CONFLICT", "NOT_YOUR_TURN", "NOT_SEATED", "GAME_OVER"].includes(reason);
  return late ? t("refusal.late") : t("refusal.other", { detail: t.isolate(message) });
}

/** @type {Record<string, [PlainKey, PlainKey]>} */
const FAILURES = {
  BAD_LINK: ["failure.badLink", "failure.badLink.advice"],
  // The service gives a token of a game that has been removed the same answer as a wrong one.
  BAD_CREDENTIALS: ["failure.refused", "failure.refused.advice"],
  GAME_NOT_FOUND: ["failure.gone", "failure.gone.advice"],
  UNKNOWN_GAME: ["failure.other", "failure.unknownGame"],
  LOAD_FAILED: ["failure.other", "error.load"],
};

/**
 * @param {Translator} t
 * @param {{reason: string, message: string}} error
 * @param {boolean} worked The token has shown a game before.
 * @returns {string[]} A heading, and what to do about it.
 */
export function failureText(t, { reason, message }, worked) {
  if (worked && reason === "BAD_CREDENTIALS")
    return [t("failure.replaced"), t("failure.replaced.advice")];
  if (PASSING[reason]) return [t("failure.other"), t(PASSING[reason])];
  const known = FAILURES[reason]?.map((key) => t(key));
  return known ?? [t("failure.other"), t("failure.other.advice", { detail: t.isolate(message) })];
}
