// The games of Ludo that the start page offers.

/** @import { LudoRulesJson } from "dicehall/v1" */
/** @import { Setup } from "../kind.js" */

import { path } from "../../board/shapes.js";

const SMALL_TABLES = {
  Two: { seats: 2, rules: { playerCount: 2 } },
  Three: { seats: 3, rules: { playerCount: 3 } },
  Four: { seats: 4, rules: { playerCount: 4 } },
};
const LARGE_TABLES = {
  Five: { seats: 5, rules: { playerCount: 5 } },
  Six: { seats: 6, rules: { playerCount: 6 } },
};
const switches = {
  "Turns go clockwise": { clockwiseTurns: true },
  "Bounce back from the goal": { bounceBack: true },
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
    Classic: {
      about: "Bring all four tokens home. Stars are safe, and a capture earns another roll.",
      rules: { preset: "LUDO_PRESET_CLASSIC" },
      switches,
    },
    Quick: {
      about: "Two tokens start on the board. Make a capture, then bring one token home to win.",
      rules: { preset: "LUDO_PRESET_QUICK" },
      switches,
    },
    Master: {
      about: "As Classic, but you must make a capture before your tokens can turn for home.",
      rules: { preset: "LUDO_PRESET_MASTER" },
      switches,
    },
    Points: {
      about: "Every square is a point, and everyone has 20 turns. The top score wins.",
      rules: { preset: "LUDO_PRESET_POINTS", points: { turnLimit: 20 } },
      switches,
    },
    Plain: {
      about: "No square is safe, and two tokens together block the way.",
      rules: {},
      switches,
    },
    "Mensch ärgere dich nicht": {
      about: "The German game: no square is safe, and each token needs a goal square of its own.",
      rules: { variant: "LUDO_VARIANT_MAEDN", startOnBoard: 1 },
      sizes: SMALL_TABLES,
      switches: { "Three tries for a 6": { threeTries: true } },
    },
    Parchís: {
      about: "The Spanish game: come out on a 5, build barriers, and count 20 for a capture.",
      rules: { variant: "LUDO_VARIANT_PARCHIS" },
      sizes: { ...SMALL_TABLES, ...LARGE_TABLES },
    },
  },
  sizes: {
    ...SMALL_TABLES,
    Two: { seats: 2, rules: { playerCount: 2, oppositeSeats: true } },
    ...LARGE_TABLES,
    "2 v 2": { seats: 4, rules: { playerCount: 4, partners: true } },
  },
  defaultSize: "Four",
};
