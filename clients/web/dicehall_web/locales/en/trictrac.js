// Tric-Trac's board and moves.

import { catalogue } from "../../shared/language.js";

export default catalogue("trictrac", {
  "trictrac.title": "Tric-Trac",
  "trictrac.standard": "Standard",
  "trictrac.traditional": "Traditional",
  "trictrac.prompt": "Your turn: move a checker",
  "trictrac.progress": { other: "{count} of 15 off" },
  // Printed on the trays, which have room for about six letters.
  "trictrac.startSign": "START",
  "trictrac.offSign": "OFF",
  "trictrac.quarter": {
    one: "{ordinal}st quarter",
    two: "{ordinal}nd quarter",
    few: "{ordinal}rd quarter",
    other: "{ordinal}th quarter",
  },

  // Why a checker cannot move, or cannot go where the player put it.
  "trictrac.not.there":
    "The {step} must be played now, so this checker can go only to a marked point.",
  "trictrac.not.off": "This checker is off the board for good.",
  "trictrac.not.hit": "A checker that was hit must enter first.",
  "trictrac.not.waiting": "This checker cannot go on until all your checkers have entered.",
  "trictrac.not.allHome": "All your checkers must reach the last quarter before one goes off.",
  "trictrac.not.exact": "This checker stays here until it goes off with exactly {step}.",
  "trictrac.not.behind": "The last quarter is closed while you have a checker in the first.",
  "trictrac.not.closed": "The {step} leads to point {to}, which your opponent holds.",

  // Where a side's checkers are, as the items of a list.
  "trictrac.waiting": { other: "{count} waiting" },
  "trictrac.hit": { other: "{count} hit" },
  "trictrac.on": { other: "{count} on point {point}" },
  "trictrac.off": { other: "{count} off" },

  // Captions of a move that could be played. They have no verb, so that "board.move" can put its own
  // first or last. The last adds an aside to one of the others, which may stand in brackets.
  "trictrac.move.in": "a checker in to point {to}",
  "trictrac.move.on": "a checker from point {from} to {to}",
  "trictrac.move.back": "a checker back from point {from} to {to}",
  "trictrac.move.off": "a checker off the board from point {from}",
  "trictrac.move.hit": "{move}, with a hit",

  "trictrac.rollsTricTrac": "{name} rolls {dice}: a tric-trac, which gives eight steps.",
  "trictrac.passes": "{name} passes rather than go backward.",
  "trictrac.moved.in": "{name} moves a checker in to point {to}.",
  "trictrac.moved.on": "{name} moves a checker from point {from} to {to}.",
  "trictrac.moved.back": "{name} moves a checker back from point {from} to {to}.",
  "trictrac.moved.off": "{name} moves a checker off the board from point {from}.",
  // These may follow a roll or a move. A {step} is 1 to 6, and the count is of the steps that are lost.
  "trictrac.hits": "A checker is hit.",
  "trictrac.lost": {
    1: "The {step} cannot be played, and is lost.",
    other: "The {step} cannot be played, so {count} steps are lost.",
  },
  "trictrac.again": "The whole roll was played, which earns another.",

  // Each tells a player a rule as it applies. There is room for two short lines.
  "trictrac.tip.smaller": "The smaller die comes first: play the {step}, then the {next}.",
  "trictrac.tip.double": "A double: play the {step} four times.",
  "trictrac.tip.opposite":
    "A double: play the {step} twice, then its opposite, the {opposite}, twice.",
  "trictrac.tip.tricTrac": "1 and 2 is a tric-trac! Play 1, 1, 2, 2, 5, 5, 6, 6.",
  "trictrac.tip.back": "With 3 and 4 you may also go backward. Now play the {step}.",
  "trictrac.tip.pass": "The {step} can only go backward. Play it, or pass and end your turn.",
  "trictrac.tip.lost": {
    1: "You had no move for the {step}, so it is lost.",
    other: "You had no move for the {step}. Steps go in order, so the rest is lost too.",
  },
  "trictrac.tip.again": "You played the whole roll, which earns you another.",
});
