// The games of Ludo that the start page offers.

/** @import { LudoRulesJson } from "dicehall/v1" */
/** @import { Setup } from "../kind.js" */

import "../../locales/en/ludo.js";
import "../../locales/en/start.js";
import { path } from "../../board/shapes.js";

const SMALL_TABLES = {
  "size.two": { seats: 2, rules: { playerCount: 2 } },
  "size.three": { seats: 3, rules: { playerCount: 3 } },
  "size.four": { seats: 4, rules: { playerCount: 4 } },
};
const LARGE_TABLES = {
  "size.five": { seats: 5, rules: { playerCount: 5 } },
  "size.six": { seats: 6, rules: { playerCount: 6 } },
};
const switches = {
  "switch.clockwise": { clockwiseTurns: true },
  "switch.bounce": { bounceBack: true },
};

/** @type {Setup<LudoRulesJson>} */
export const setup = {
  icon: () => [
    path("white", "M0 0h15v15H0z"),
    path("blue", "M0 0h6v6H0zM1 7h5V6l1.5 1.5L6 9V8H1z"),
    path("yellow", "M9 0h6v6H9zM7 1h1v5h1L7.5 7.5 6 6h1z"),
    path("green", "M9 9h6v6H9zM14 7v1H9v1L7.5 7.5 9 6v1z"),
    path("red", "M0 9h6v6H0zM7 14V9H6l1.5-1.5L9 9H8v5z"),
    path("pieces", "M3 3h0M12 3h0M3 12h0M12 12h0"),
  ],
  modes: {
    "mode.classic": {
      about: "mode.classic.about",
      rules: { preset: "LUDO_PRESET_CLASSIC" },
      switches,
    },
    "mode.quick": {
      about: "mode.quick.about",
      rules: { preset: "LUDO_PRESET_QUICK" },
      switches,
    },
    "mode.master": {
      about: "mode.master.about",
      rules: { preset: "LUDO_PRESET_MASTER" },
      switches,
    },
    "mode.points": {
      about: "mode.points.about",
      rules: { preset: "LUDO_PRESET_POINTS", points: { turnLimit: 20 } },
      switches,
    },
    "mode.plain": {
      about: "mode.plain.about",
      rules: {},
      switches,
    },
    "ludo.maedn": {
      about: "mode.maedn.about",
      rules: { variant: "LUDO_VARIANT_MAEDN", startOnBoard: 1 },
      sizes: SMALL_TABLES,
      switches: { "switch.threeTries": { threeTries: true } },
    },
    "ludo.parchis": {
      about: "mode.parchis.about",
      rules: { variant: "LUDO_VARIANT_PARCHIS" },
      sizes: { ...SMALL_TABLES, ...LARGE_TABLES },
    },
  },
  sizes: {
    ...SMALL_TABLES,
    "size.two": { seats: 2, rules: { playerCount: 2, oppositeSeats: true } },
    ...LARGE_TABLES,
    "size.teams": { seats: 4, rules: { playerCount: 4, partners: true } },
  },
  defaultSize: "size.four",
};
