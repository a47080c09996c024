// The review of an ended game.

import { catalogue } from "../../shared/language.js";

export default catalogue("review", {
  "review.title": "Review · Dicehall",
  "review.heading": "Luck or play?",
  "review.analyzing": "Analyzing the game",
  "review.board": "The board",
  "review.active": "This game is still going on. Come back when it has ended.",
  "review.failed": "The game could not be analyzed: {detail}.",
  "review.failedForNow": "The game could not be analyzed: {detail}. Reload the page to try again.",
  "review.chart": "Each player’s chance of winning over the game. The turning points are listed.",

  "review.noRoll": "There was no roll to weigh for this seat.",
  // Each verdict joins one clause about the dice to one about the moves.
  "review.byLuck": "{dice} and {moves}, so luck counted for more.",
  "review.byPlay": "{dice} and {moves}, so play counted for more.",
  "review.byBoth": "{dice} and {moves}, so luck and play counted about the same.",
  "review.youGained": {
    one: "The dice added {count} percentage point to your chance of winning",
    other: "The dice added {count} percentage points to your chance of winning",
  },
  "review.youLost": {
    one: "The dice took {count} percentage point off your chance of winning",
    other: "The dice took {count} percentage points off your chance of winning",
  },
  "review.gained": {
    one: "The dice added {count} percentage point to {name}’s chance of winning",
    other: "The dice added {count} percentage points to {name}’s chance of winning",
  },
  "review.lost": {
    one: "The dice took {count} percentage point off {name}’s chance of winning",
    other: "The dice took {count} percentage points off {name}’s chance of winning",
  },
  "review.gaveAway": { 0: "the moves gave away none", other: "the moves gave away {count}" },

  "review.roll": "This roll took {name}’s chance from {from} to {to}.",
  // {plays} is a list of the two messages after it.
  "review.better":
    "It was better to {plays}. That keeps {name}’s chance at {best}, where the play made left {played}.",
  "review.move": "move {move}",
  "review.pass": "pass",
  "review.arrows":
    "It was better to follow the arrows. That keeps {name}’s chance at {best}, where the play made left {played}.",

  "review.turningPoints": "Turning points",
  "review.missed": "{name} missed a better move: {from} to {to}",
  "review.goodRoll": "{name} had a good roll: {from} to {to}",
  "review.badRoll": "{name} had a bad roll: {from} to {to}",

  "review.players": "The players",
  "review.player": "Player",
  "review.luck": "Luck",
  "review.error": "Error",
  "review.mistakes": "Mistakes",
  "review.blunders": "Blunders",
  "review.key":
    "Luck and error are in percentage points of the chance of winning, as the expert bot judges it. A mistake costs 2 or more, and a blunder 4 or more. Fair dice average no luck.",
  "review.verify": "Check that the dice were fair",
});
