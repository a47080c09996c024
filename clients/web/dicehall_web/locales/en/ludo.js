// Ludo's board and moves.

import { catalogue } from "../../shared/language.js";

export default catalogue("ludo", {
  "ludo.title": "Ludo",
  "ludo.maedn": "Mensch ärgere dich nicht",
  "ludo.parchis": "Parchís",
  "ludo.plain": "Plain",
  "ludo.classic": "Classic",
  "ludo.master": "Master",
  "ludo.quick": "Quick",
  "ludo.points": "Points",
  "ludo.teams": "2 v 2",
  "ludo.prompt": "Your turn: move a token",
  "ludo.promptBonus": { other: "Your turn: move a token {count} squares" },
  // What a padlock on the board means.
  "ludo.lock.home": "The padlock opens with a capture. Until then, tokens go round again.",
  "ludo.lock.goal": "The padlock opens with a capture. Until then, no token can reach the goal.",
  "ludo.lock.near": "Your way home is still locked. Capture a token to open it.",

  // Why a token cannot move, or cannot go where the player put it.
  "ludo.not.there": "With {dice}, this token can go only to a marked square.",
  "ludo.not.yard": "This token cannot leave the yard with {dice} now.",
  "ludo.not.home": "This token has reached the goal.",
  "ludo.not.locked": "This token cannot pass the padlock until you have captured one.",
  "ludo.not.far": "With {dice}, this token would go past the goal.",
  "ludo.not.blocked":
    "This token cannot move {dice}: its way is blocked, or another must move first.",

  // Each is a {place} below. It takes no article, so that it needs no case.
  "ludo.step": "step {number}",
  "ludo.square": "square {number}",
  "ludo.homeSquare": "home square {number}",

  "ludo.tokens": "tokens {places}",
  "ludo.inYard": "in the yard",
  "ludo.onGoal": "on the goal",
  "ludo.on": "on {place}",

  // Captions of a move that could be played. They have no verb, so that "board.move" can put its own
  // first or last. The last two add an aside to one of the others, which may stand in brackets.
  "ludo.move.by": {
    one: "token {token} by {count} square",
    other: "token {token} by {count} squares",
  },
  "ludo.move.to": "token {token} to {place}",
  "ludo.move.bounce": "token {token} to the goal and back to {place}",
  "ludo.move.out": "token {token} out of the yard",
  "ludo.move.goal": "token {token} to the goal",
  "ludo.move.capture": "{move}, capturing {victim}'s token",
  "ludo.move.from": "{move}, from {place}",

  // A move that was played. Nobody knows the gender of a {name}.
  "ludo.moved.by": {
    one: "{name} moves token {token} by {count} square.",
    other: "{name} moves token {token} by {count} squares.",
  },
  "ludo.moved.to": "{name} moves token {token} to {place}.",
  "ludo.moved.bounce": "{name} moves token {token} to the goal and back to {place}.",
  "ludo.moved.out": "{name} moves token {token} out of the yard.",
  "ludo.moved.goal": "{name} moves token {token} to the goal.",
  // Any of these may follow it. A {victim} is a player's name, and a {bonus} is 10 or 20 squares.
  "ludo.captures": "{victim}'s token is captured.",
  "ludo.bonusSpent": "The bonus of {bonus} is used.",
  "ludo.seven": "With the yard empty, a 6 moves 7.",
  "ludo.bonus": "That earns a bonus of {bonus}.",
  "ludo.bonusLost": "No token can use the bonus of {bonus}.",

  "ludo.stuck": "{name} rolls {dice} and cannot move.",
  // These follow a roll. The count is the number of dice.
  "ludo.sixAgain": "The 6 earns another roll.",
  "ludo.triesAgain": "There is another try for a 6.",
  "ludo.thirdSix": {
    1: "A third 6 in a row ends the turn.",
    other: "A third roll in a row with a 6 ends the turn.",
  },
  "ludo.sentBack": "Token {token} goes back to the yard.",
});
