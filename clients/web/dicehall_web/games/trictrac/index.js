// Tric-Trac, as the elements and the pages see it.

/** @import { Kind } from "../kind.js" */

import "../../locales/en/trictrac.js";
import { layout } from "./board.js";
import { whyNot } from "./refusals.js";
import { caption, modeOf, tell, tip } from "./words.js";

/** @type {Kind} */
export const kind = {
  name: "tricTrac",
  savedName: "tric_trac",
  title: "trictrac.title",
  draftsMoves: true,
  tapSelects: true,
  whyNot,
  stretch: { tall: 1.25, wide: 1.3 },
  layout,
  caption,
  tell,
  tip,
  modeOf,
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
};
