// What a table says once its game has ended.

import { catalogue } from "../../shared/language.js";

export default catalogue("result", {
  "result.over": "Game over",
  "result.won": "You win!",
  "result.teamWon": "Your team wins!",
  "result.shared": "You share the win!",
  "result.finished": {
    one: "You finish {ordinal}st",
    two: "You finish {ordinal}nd",
    few: "You finish {ordinal}rd",
    other: "You finish {ordinal}th",
  },
  "result.resigned": "You resigned",
  "result.timedOut": "Your time ran out",
  "result.othersPlay": "The others play on. You can watch them, or leave.",
  "result.ownTeam": "Your team",
  "result.rivals": "Rivals",
  "result.ranking": "Ranking",
  "result.winner": "Winner",
  "result.save": "Save the game",
  "result.notSaved": "The game could not be saved. Try again.",
  "rematch.ask": "Play again",
  "rematch.offered": "A rematch has been offered.",
  "rematch.wanted": { one: "{names} wants to play again.", other: "{names} want to play again." },
});
