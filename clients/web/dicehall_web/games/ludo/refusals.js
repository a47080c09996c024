// Why a move that a player tried is not among the legal ones. The service alone decides that it is not.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Kind } from "../kind.js" */

import "../../locales/en/ludo.js";
import { boardOf, YARD } from "./squares.js";

/** A partner's capture counts too. @param {GameJson} game @param {number} seat */
export function hasKilled({ rules, state }, seat) {
  const players = state?.ludo?.players ?? [];
  return !!(players[seat]?.kills || (rules?.ludo?.partners && players[seat ^ 2]?.kills));
}

/** @type {Kind["whyNot"]} */
export function whyNot(t, game, piece) {
  const { tokens = [], dice: rolled = [] } = game.state?.ludo ?? {};
  const values = rolled.flatMap(({ value = 0, used }) => (used ? [] : value));
  const dice = [...new Set(values)];
  if (!piece) return t("ludo.not.there", { dice });
  const rules = game.rules?.ludo ?? {};
  const { goal } = boardOf(rules);
  const from = tokens[piece.id]?.progress ?? 0;
  const to = from + Math.min(...values);
  if (from === YARD) return t("ludo.not.yard", { dice });
  if (from === goal) return t("ludo.not.home");
  if (rules.requireKillToAscend && to === goal && !hasKilled(game, piece.seat))
    return t("ludo.not.locked");
  if (from < goal && to > goal && !rules.bounceBack) return t("ludo.not.far", { dice });
  return t("ludo.not.blocked", { dice });
}
