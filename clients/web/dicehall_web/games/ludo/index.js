// Ludo, as the elements and the pages see it.

/** @import { Kind } from "../kind.js" */

import { colorOf } from "./art.js";
import { layout } from "./board.js";
import { rulesText } from "./rules.js";
import { armOf, boardOf } from "./squares.js";
import { moveWords, sequel } from "./words.js";

/** @type {Record<string, string>} */
const TITLES = { maedn: "Mensch ärgere dich nicht", parchis: "Parchís" };

/** @type {Kind} */
export const ludo = {
  name: "ludo",
  savedName: "ludo",
  title: "Ludo",
  piece: "token",
  draftsMoves: false,
  stretch: { tall: 1, wide: 1 },
  layout,
  sequel,
  titleOf: (game) => TITLES[boardOf(game.rules?.ludo ?? {}).name],
  diceCount: (game) => game.rules?.ludo?.diceCount || 1,
  hasPartners: (game) => !!game.rules?.ludo?.partners,
  standing: (game, seat) => game.state?.ludo?.players?.[seat] ?? {},
  rulesText: (game) => rulesText(game.rules?.ludo ?? {}),
  loadSaved: () => import("./saved.js"),
  loadSetup: () => import("./setup.js"),

  color(game, seat) {
    const rules = game.rules?.ludo ?? {};
    return colorOf(boardOf(rules), armOf(rules, seat));
  },

  moveWords: ({ ludoMove }, nameOf, game) =>
    ludoMove && moveWords(game.rules?.ludo ?? {}, ludoMove, nameOf),

  bonusDue: (game) =>
    game.state?.ludo?.dice?.find(({ value = 0, used }) => value > 6 && !used)?.value,
};
