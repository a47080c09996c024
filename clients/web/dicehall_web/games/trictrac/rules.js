// The rules of one game of Tric-Trac, in a player's words.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../../locales/types.js" */
/** @import { RulesText } from "../kind.js" */

import "../../locales/en/rules.js";

/** @type {(t: Translator, game: GameJson) => RulesText} */
export function rulesText(t, game) {
  const rules = game.rules?.tricTrac ?? {};
  return {
    "rules.winning": [
      t("rules.trictrac.win"),
      t(rules.allHomeToBearOff ? "rules.trictrac.allHome" : "rules.trictrac.exact"),
    ],
    "rules.dice": [
      t("rules.trictrac.order"),
      t(rules.oppositeDoubles ? "rules.trictrac.opposite" : "rules.trictrac.double"),
      t("rules.trictrac.oneTwo"),
      t("rules.trictrac.backward"),
      rules.rollAgain && t("rules.trictrac.again"),
    ],
    "rules.moving": [
      t("rules.trictrac.hit"),
      t(rules.enterAllFirst ? "rules.trictrac.enterAll" : "rules.trictrac.firstQuarter"),
      t("rules.trictrac.lastQuarter"),
      t("rules.trictrac.undo"),
    ],
  };
}
