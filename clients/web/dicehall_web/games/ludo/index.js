// Ludo, as the elements and the pages see it.

/** @import { Kind } from "../kind.js" */

import { count } from "../../shared/grammar.js";
import { layout } from "./board.js";
import { rulesText } from "./rules.js";
import { TEAM_COLORS } from "./squares.js";

/** @type {Kind} */
export const ludo = {
  name: "ludo",
  savedName: "ludo",
  title: "Ludo",
  piece: "token",
  draftsMoves: false,
  stretch: { tall: 1, wide: 1 },
  layout,
  diceCount: (game) => game.rules?.ludo?.diceCount || 1,
  hasPartners: (game) => !!game.rules?.ludo?.partners,
  standing: (game, seat) => game.state?.ludo?.players?.[seat] ?? {},
  rulesText: (game) => rulesText(game.rules?.ludo ?? {}),
  loadSaved: () => import("./saved.js"),
  loadSetup: () => import("./setup.js"),

  color(game, seat) {
    const team = game.state?.ludo?.players?.[seat]?.team ?? "";
    const corner = seat && game.rules?.ludo?.oppositeSeats ? 2 : seat;
    return TEAM_COLORS[team] ?? Object.values(TEAM_COLORS)[corner] ?? "red";
  },

  moveWords({ ludoMove }, nameOf) {
    if (!ludoMove) return undefined;
    const { tokenId = 0, verbs = [], path = [], killedTokenId } = ludoMove;
    let way = path.length ? `by ${count(path.length, "square")}` : "on";
    if (verbs.includes("LUDO_VERB_BORN")) way = "out of the yard";
    if (verbs.includes("LUDO_VERB_ASCEND")) way = "to the goal";
    const victim = killedTokenId === undefined ? "" : nameOf(killedTokenId >> 2);
    return `token ${(tokenId % 4) + 1} ${way}${victim && `, capturing ${victim}'s token`}`;
  },
};
