// Ludo, as the elements and the pages see it.

/** @import { PlainKey } from "../../locales/types.js" */
/** @import { Kind } from "../kind.js" */

import "../../locales/en/ludo.js";
import { colorOf } from "./art.js";
import { explainLock, layout } from "./board.js";
import { modeOf } from "./modes.js";
import { whyNot } from "./refusals.js";
import { armOf, boardOf } from "./squares.js";
import { caption, surprise, tell } from "./words.js";

/** @type {Record<string, PlainKey>} */
const TITLES = { maedn: "ludo.maedn", parchis: "ludo.parchis" };

/** @type {Kind} */
export const kind = {
  name: "ludo",
  savedName: "ludo",
  title: "ludo.title",
  draftsMoves: false,
  tapSelects: false,
  whyNot,
  stretch: { tall: 1, wide: 1 },
  layout,
  explainSign: explainLock,
  caption,
  tell,
  modeOf,
  surprise,
  titleOf: (game) => TITLES[boardOf(game.rules?.ludo ?? {}).name],
  diceCount: (game) => game.rules?.ludo?.diceCount || 1,
  hasPartners: (game) => !!game.rules?.ludo?.partners,
  standing: (game, seat) => game.state?.ludo?.players?.[seat] ?? {},
  loadRules: () => import("./rules.js"),
  loadSaved: () => import("./saved.js"),
  loadSetup: () => import("./setup.js"),

  color(game, seat) {
    const rules = game.rules?.ludo ?? {};
    return colorOf(boardOf(rules), armOf(rules, seat));
  },

  movePrompt(t, game) {
    const count = game.state?.ludo?.dice?.find(({ value = 0, used }) => value > 6 && !used)?.value;
    return count ? t("ludo.promptBonus", { count }) : t("ludo.prompt");
  },
};
