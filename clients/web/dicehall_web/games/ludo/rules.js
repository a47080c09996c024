// The rules of one game of Ludo, in a player's words.

/** @import { GameJson, LudoRulesJson } from "dicehall/v1" */
/** @import { Translator } from "../../locales/types.js" */
/** @import { RulesText } from "../kind.js" */

import "../../locales/en/rules.js";

/** @type {(t: Translator, rules: LudoRulesJson) => RulesText} */
const maedn = (t, rules) => ({
  "rules.moving": [
    t("rules.maedn.roll"),
    t("rules.maedn.six"),
    t("rules.maedn.clear"),
    t("rules.maedn.jump"),
    rules.threeTries && t("rules.maedn.tries"),
  ],
  "rules.capturing": [t("rules.maedn.capture")],
});

/** @type {(t: Translator) => RulesText} */
const parchis = (t) => ({
  "rules.moving": [
    t("rules.parchis.roll"),
    t("rules.parchis.five"),
    t("rules.parchis.six"),
    t("rules.parchis.barrier"),
    t("rules.parchis.bonus"),
  ],
  "rules.capturing": [t("rules.parchis.capture"), t("rules.parchis.start")],
});

/** @type {(t: Translator, game: GameJson) => RulesText} */
export function rulesText(t, game) {
  const rules = game.rules?.ludo ?? {};
  const { points, tokensToWin = 4, diceCount = 1, bornOn, startOnBoard } = rules;
  const { bonusRollOnKill: onKill, bonusRollOnAscend: onGoal } = rules;
  return {
    "rules.winning": [
      tokensToWin < 4 ? t("rules.ludo.winSome", { count: tokensToWin }) : t("rules.ludo.winAll"),
      rules.partners && t("rules.ludo.partners"),
      rules.playForPlaces && t("rules.ludo.places"),
      points && t("rules.ludo.points", { bonus: points.goalBonus ?? 56 }),
      points?.killBonus && t("rules.ludo.killBonus", { count: points.killBonus }),
      points?.turnLimit && t("rules.ludo.turnLimit", { count: points.turnLimit }),
    ],
    "rules.moving": [
      t("rules.ludo.roll", { count: diceCount }),
      t(rules.bounceBack ? "rules.ludo.bounce" : "rules.ludo.exact"),
      startOnBoard && t("rules.ludo.onBoard", { count: startOnBoard }),
      !(startOnBoard === 4 && rules.killedToStart) &&
        t("rules.ludo.bornOn", { dice: t.list(bornOn?.length ? bornOn : [6], "disjunction") }),
      onKill
        ? t(onGoal ? "rules.ludo.againBoth" : "rules.ludo.againKill")
        : t(onGoal ? "rules.ludo.againGoal" : "rules.ludo.again"),
      rules.threeSixesForfeit && t("rules.ludo.threeSixes"),
    ],
    "rules.capturing": [
      t(rules.killedToStart ? "rules.ludo.toStart" : "rules.ludo.toYard"),
      t(rules.noBlocks ? "rules.ludo.noBlocks" : "rules.ludo.blocks"),
      rules.safeSquares && t("rules.ludo.safe"),
      rules.killToEnterHome && t("rules.ludo.homeLocked"),
      rules.requireKillToAscend && t("rules.ludo.goalLocked"),
    ],
    ...(rules.variant === "LUDO_VARIANT_MAEDN" && maedn(t, rules)),
    ...(rules.variant === "LUDO_VARIANT_PARCHIS" && parchis(t)),
  };
}
