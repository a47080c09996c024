// Tric-Trac's board and moves.

import { catalogue } from "../../shared/language.js";

export default catalogue("trictrac", {
  "trictrac.title": "Tric-Trac",
  "trictrac.prompt": "Your turn: move a checker",
  "trictrac.progress": { other: "{count} of 15 off" },
  // Printed on the trays, which have room for about six letters.
  "trictrac.startSign": "START",
  "trictrac.offSign": "OFF",

  // Where a side's checkers are, as the items of a list.
  "trictrac.waiting": { other: "{count} waiting" },
  "trictrac.hit": { other: "{count} hit" },
  "trictrac.on": { other: "{count} on point {point}" },
  "trictrac.off": { other: "{count} off" },

  // Captions of a move that could be played. The last adds to one of the others.
  "trictrac.move.in": "a checker in to point {to}",
  "trictrac.move.on": "a checker from point {from} to {to}",
  "trictrac.move.back": "a checker back from point {from} to {to}",
  "trictrac.move.off": "a checker off the board from point {from}",
  "trictrac.move.hit": "{move}, with a hit",

  "trictrac.moved.in": "{name} moves a checker in to point {to}.",
  "trictrac.moved.on": "{name} moves a checker from point {from} to {to}.",
  "trictrac.moved.back": "{name} moves a checker back from point {from} to {to}.",
  "trictrac.moved.off": "{name} moves a checker off the board from point {from}.",
  "trictrac.hits.in": "{name} moves a checker in to point {to}, with a hit.",
  "trictrac.hits.on": "{name} moves a checker from point {from} to {to}, with a hit.",
  "trictrac.hits.back": "{name} moves a checker back from point {from} to {to}, with a hit.",
});
