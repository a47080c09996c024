// The games of Ludo that the start page offers.

/** @import { LudoRulesJson } from "dicehall/v1" */
/** @import { Setup } from "../kind.js" */

import { path } from "../../board/shapes.js";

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
    },
    Quick: {
      about: "Two tokens start on the board. Make a capture, then bring one token home to win.",
      rules: { preset: "LUDO_PRESET_QUICK" },
    },
    Master: {
      about: "As Classic, but you must make a capture before your tokens can turn for home.",
      rules: { preset: "LUDO_PRESET_MASTER" },
    },
    Points: {
      about: "Every square is a point, and everyone has 20 turns. The top score wins.",
      rules: { preset: "LUDO_PRESET_POINTS", points: { turnLimit: 20 } },
    },
    Plain: { about: "No square is safe, and two tokens together block the way.", rules: {} },
  },
  sizes: {
    Two: { seats: 2, rules: { playerCount: 2, oppositeSeats: true } },
    Three: { seats: 3, rules: { playerCount: 3 } },
    Four: { seats: 4, rules: { playerCount: 4 } },
    "2 v 2": { seats: 4, rules: { playerCount: 4, partners: true } },
  },
  defaultSize: "Four",
};
