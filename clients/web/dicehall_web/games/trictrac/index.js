// Tric-Trac, as the elements and the pages see it.

/** @import { Kind } from "../kind.js" */

import { layout } from "./board.js";
import { rulesText } from "./rules.js";

/** @type {Kind} */
export const tricTrac = {
  name: "tricTrac",
  savedName: "tric_trac",
  title: "Tric-Trac",
  piece: "checker",
  draftsMoves: true,
  stretch: { tall: 1.25, wide: 1.3 },
  layout,
  color: (_game, seat) => (seat ? "black" : "white"),
  diceCount: () => 2,
  hasPartners: () => false,
  rulesText: (game) => rulesText(game.rules?.tricTrac ?? {}),
  loadSaved: () => import("./saved.js"),
  loadSetup: () => import("./setup.js"),

  standing(game, seat) {
    const finished = game.state?.tricTrac?.sides?.[seat]?.finished;
    return finished ? { progress: `${finished} of 15 off` } : {};
  },

  moveWords({ tricTracMove }) {
    if (!tricTracMove) return undefined;
    const { fromPoint = 0, toPoint = 0, hit } = tricTracMove;
    let way = `${toPoint < fromPoint ? "back " : ""}from point ${fromPoint} to ${toPoint}`;
    if (!fromPoint) way = `in to point ${toPoint}`;
    if (toPoint === 25) way = `off the board from point ${fromPoint}`;
    return `a checker ${way}${hit ? ", with a hit" : ""}`;
  },
};
