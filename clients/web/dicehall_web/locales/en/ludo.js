// Ludo's board and moves.

import { catalogue } from "../../shared/language.js";

export default catalogue("ludo", {
  "ludo.title": "Ludo",
  "ludo.maedn": "Mensch ärgere dich nicht",
  "ludo.parchis": "Parchís",
  "ludo.prompt": "Your turn: move a token",
  "ludo.promptBonus": { other: "Your turn: move a token {count} squares" },

  // Each is a {place} below.
  "ludo.step": "step {number}",
  "ludo.square": "square {number}",
  "ludo.homeSquare": "home square {number}",

  "ludo.tokens": "tokens {places}",
  "ludo.inYard": "in the yard",
  "ludo.onGoal": "on the goal",
  "ludo.on": "on {place}",

  // Captions of a move that could be played. The last two add to one of the others.
  "ludo.move.by": {
    one: "token {token} by {count} square",
    other: "token {token} by {count} squares",
  },
  "ludo.move.to": "token {token} to {place}",
  "ludo.move.on": "token {token} on",
  "ludo.move.bounce": "token {token} to the goal and back to {place}",
  "ludo.move.out": "token {token} out of the yard",
  "ludo.move.goal": "token {token} to the goal",
  "ludo.move.capture": "{move}, capturing {victim}'s token",
  "ludo.move.from": "{move}, from {place}",

  // A move that was played, as a whole clause.
  "ludo.moved.by": {
    one: "{name} moves token {token} by {count} square",
    other: "{name} moves token {token} by {count} squares",
  },
  "ludo.moved.to": "{name} moves token {token} to {place}",
  "ludo.moved.on": "{name} moves token {token} on",
  "ludo.moved.bounce": "{name} moves token {token} to the goal and back to {place}",
  "ludo.moved.out": "{name} moves token {token} out of the yard",
  "ludo.moved.goal": "{name} moves token {token} to the goal",
  // These may add to that clause, in this order.
  "ludo.moved.capture": "{clause}, capturing {victim}'s token",
  "ludo.moved.with": "{clause} with the {bonus}",
  "ludo.moved.withBonus": "{clause} with the bonus",
  "ludo.moved.seven": "{clause}, as the 6 moves 7",
  // One of these then makes it a sentence.
  "ludo.moved.end": "{clause}.",
  "ludo.moved.earns": "{clause}, and earns {bonus} more.",
  "ludo.moved.loses": "{clause}, but no token can play the {bonus}.",

  "ludo.triesAgain": "{name} rolls {dice} and tries again for a 6.",
  "ludo.thirdSix": "{name} rolls 6, a third 6, which ends the turn.",
  "ludo.thirdSixBack": "{name} rolls 6, a third 6, which sends token {token} back to the yard.",
});
