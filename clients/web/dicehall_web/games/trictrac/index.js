// Tric-Trac, as the elements and the pages see it.

/** @import { Kind } from "../kind.js" */

import "../../locales/en/trictrac.js";
import { seatName } from "../../shared/words.js";
import { layout } from "./board.js";

/** @type {Kind} */
export const kind = {
  name: "tricTrac",
  savedName: "tric_trac",
  title: "trictrac.title",
  draftsMoves: true,
  stretch: { tall: 1.25, wide: 1.3 },
  layout,
  color: (_game, seat) => (seat ? "black" : "white"),
  diceCount: () => 2,
  hasPartners: () => false,
  standing: () => ({}),
  movePrompt: (t) => t("trictrac.prompt"),
  loadRules: () => import("./rules.js"),
  loadSaved: () => import("./saved.js"),
  loadSetup: () => import("./setup.js"),

  progress(t, game, seat) {
    const count = game.state?.tricTrac?.sides?.[seat]?.finished;
    return count ? t("trictrac.progress", { count }) : "";
  },

  caption(t, _game, { tricTracMove: { fromPoint: from = 0, toPoint: to = 0, hit } = {} }) {
    const move = t(`trictrac.move.${wayOf(from, to)}`, { from, to });
    return hit ? t("trictrac.move.hit", { move }) : move;
  },

  tell(t, game, { seat = 0, action }) {
    if (!action?.tricTracMove) return undefined;
    const { fromPoint: from = 0, toPoint: to = 0, hit } = action.tricTracMove;
    const [way, facts] = [wayOf(from, to), { name: seatName(t, game, seat), from, to }];
    return t(hit && way !== "off" ? `trictrac.hits.${way}` : `trictrac.moved.${way}`, facts);
  },
};

/** @type {(from: number, to: number) => "off" | "in" | "back" | "on"} */
const wayOf = (from, to) => (to === 25 ? "off" : !from ? "in" : to < from ? "back" : "on");
