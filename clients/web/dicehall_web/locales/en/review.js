// The review of an ended game.

import { catalogue } from "../../shared/language.js";

export default catalogue("review", {
  "review.title": "Review · Dicehall",
  "review.analyzing": "Analyzing the game",
  "review.board": "The board",
  "review.active": "This game is still going on. Come back when it has ended.",
  "review.failed": "The game could not be analyzed: {detail}.",
  "review.noRights":
    "A review is made by the service, and a file gives you no right to ask for one. Open the game’s own link instead. The file can still be replayed, and its dice checked.",
  "review.notKept": "A review is made by the service, which does not have this game.",
  "review.upload": "Send the file to the service",
  "review.chart": "Each player’s chance of winning over the game. The turning points are listed.",

  // A verdict is a few of these whole sentences: the result, the dice, the moves, and what decided.
  "verdict.won.you.board": "You won on the board.",
  "verdict.won.you.points": "You won on points.",
  "verdict.won.you.time": "You won on time.",
  "verdict.won.you.resignation": "You won by resignation.",
  "verdict.won.team.board": "Your team won on the board.",
  "verdict.won.team.points": "Your team won on points.",
  "verdict.won.team.time": "Your team won on time.",
  "verdict.won.team.resignation": "Your team won by resignation.",
  "verdict.lost.you.board": "You lost to {winners} on the board.",
  "verdict.lost.you.points": "You lost to {winners} on points.",
  "verdict.lost.you.time": "You lost on time.",
  "verdict.lost.you.resignation": "You resigned.",
  "verdict.lost.team.board": "Your team lost to {winners} on the board.",
  "verdict.lost.team.points": "Your team lost to {winners} on points.",
  "verdict.lost.team.time": "Your team lost on time.",
  "verdict.lost.team.resignation": "Your team lost by resignation.",
  "verdict.watched.board": { other: "{winners} won on the board." },
  "verdict.watched.points": { other: "{winners} won on points." },
  "verdict.watched.time": { other: "{winners} won on time." },
  "verdict.watched.resignation": { other: "{winners} won by resignation." },
  "verdict.shared": "{winners} shared the win on points.",

  // {behind} did worse than the subject, {ahead} did better, and {others} are all the rivals.
  "verdict.dice.you.better": "You had better dice than {behind}.",
  "verdict.dice.you.worse": "You had worse dice than {ahead}.",
  "verdict.dice.you.mixed": "You had better dice than {behind}, but worse than {ahead}.",
  "verdict.dice.you.same": "You had about the same luck as {others}.",
  "verdict.dice.they.better": { other: "{names} had better dice than {behind}." },
  "verdict.dice.they.worse": { other: "{names} had worse dice than {ahead}." },
  "verdict.dice.they.mixed": {
    other: "{names} had better dice than {behind}, but worse than {ahead}.",
  },
  "verdict.dice.they.same": { other: "{names} had about the same luck as {others}." },
  "verdict.play.you.better": "You played better than {behind}.",
  "verdict.play.you.worse": "You played worse than {ahead}.",
  "verdict.play.you.mixed": "You played better than {behind}, but worse than {ahead}.",
  "verdict.play.you.same": "You played about as well as {others}.",
  "verdict.play.they.better": { other: "{names} played better than {behind}." },
  "verdict.play.they.worse": { other: "{names} played worse than {ahead}." },
  "verdict.play.they.mixed": {
    other: "{names} played better than {behind}, but worse than {ahead}.",
  },
  "verdict.play.they.same": { other: "{names} played about as well as {others}." },
  "verdict.standIn":
    "A bot or the clock made many of the moves for {names}, so that play is not judged.",
  "verdict.fewRolls": "There were too few rolls to compare anyone’s luck or play.",

  "verdict.win.dice": "The win came mostly from the dice.",
  "verdict.win.play": "The win came mostly from better moves.",
  "verdict.win.both": "The win came from both the dice and the moves.",
  "verdict.loss.dice": "Against {winners}, it was mostly the dice that made the difference.",
  "verdict.loss.play": "Against {winners}, it was mostly the moves that made the difference.",
  "verdict.loss.both": "Against {winners}, both the dice and the moves made the difference.",
  "verdict.unclear": "Neither the dice nor the moves clearly explain the result.",
  "verdict.by.time": "In the end, it was the clock that decided.",
  "verdict.by.resignation": "That tells only how the game had gone until the resignation.",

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
  "review.error": "Given away",
  "review.mistakes": "Mistakes",
  "review.blunders": "Blunders",
  "review.key":
    "Luck adds up how much each roll raised or lowered a player’s chance of winning, in percentage points. Given away adds up what their moves cost beside the expert bot’s. A mistake costs 2 or more, and a blunder 4 or more.",
});
