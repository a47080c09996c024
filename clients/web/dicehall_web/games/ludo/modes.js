// Names the mode of a game, which the service gives only as the rules that it stands for.

/** @import { Kind } from "../kind.js" */

import "../../locales/en/ludo.js";

const CLASSIC = {
  safeSquares: true,
  noBlocks: true,
  threeSixesForfeit: true,
  bonusRollOnKill: true,
  bonusRollOnAscend: true,
};
const MASTER = { ...CLASSIC, killToEnterHome: true };
/** Each comes before those that it builds on. */
const MODES = /** @type {const} */ ([
  ["ludo.points", { ...CLASSIC, startOnBoard: 4, killedToStart: true, points: true }],
  ["ludo.quick", { ...MASTER, tokensToWin: 1, startOnBoard: 2 }],
  ["ludo.master", MASTER],
  ["ludo.classic", CLASSIC],
]);
/** @type {Record<string, string>} */
const USUAL = { diceCount: "1", bornOn: "6", tokensToWin: "4" };
/** These choose the board and who sits where, so they are no house rules. */
const SEATING = ["variant", "playerCount", "oppositeSeats", "clockwiseTurns", "partners"];

/** @type {Kind["modeOf"]} */
export function modeOf(t, game) {
  const given = game.rules?.ludo ?? {};
  /** @type {Record<string, unknown>} */
  const rules = { ...given, points: !!given.points };
  const [mode, own = {}] =
    MODES.find(([, each]) =>
      Object.entries(each).every(([name, value]) => rules[name] === value),
    ) ?? [];
  // The German game is usually begun with one token out.
  if (given.variant === "LUDO_VARIANT_MAEDN") rules.startOnBoard = 0;
  const isChanged = Object.entries(rules).some(
    ([name, value]) =>
      value && String(value) !== USUAL[name] && !(name in own) && !SEATING.includes(name),
  );
  return [
    mode ? t(mode) : !isChanged && !given.variant && t("ludo.plain"),
    given.partners && t("ludo.teams"),
    isChanged && t("mode.house"),
  ];
}
