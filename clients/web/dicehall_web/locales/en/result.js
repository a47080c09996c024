// What a table says once its game has ended.

import { catalogue } from "../../shared/language.js";

export default catalogue("result", {
  "result.over": "Game over",
  "result.won": "You win!",
  "result.teamWon": "Your team wins!",
  "result.shared": "You share the win!",
  "result.ranking": "Ranking",
  "result.winner": "Winner",
  "rematch.ask": "Play again",
  "rematch.offered": "A rematch has been offered.",
  "rematch.wanted": { one: "{names} wants to play again.", other: "{names} want to play again." },
});
