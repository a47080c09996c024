// The rules of one game of Ludo, in a player's words.

/** @import { LudoRulesJson } from "dicehall/v1" */

import { count, either } from "../../shared/grammar.js";

/** @param {LudoRulesJson} rules */
export function rulesText(rules) {
  const { points, tokensToWin = 4, diceCount = 1, bornOn, startOnBoard } = rules;
  const tokens = tokensToWin < 4 ? `${tokensToWin} of your tokens` : "all four of your tokens";
  const bonuses = [
    "a 6",
    rules.bonusRollOnKill && "a capture",
    rules.bonusRollOnAscend && "reaching the goal",
  ];
  return {
    "How to win": [
      `Be first to bring ${tokens} round the board and up your home column to the goal.`,
      rules.partners &&
        "You and the player opposite are partners, and win when both have finished. Partners never stop or capture each other.",
      rules.playForPlaces && "The others then play on for places.",
      points &&
        `Each square that a token has come is a point, and the goal is ${points.goalBonus ?? 56} more. If the game ends before anyone finishes, the top score wins.`,
      points?.killBonus && `A capture is worth ${count(points.killBonus, "point")}.`,
      points?.turnLimit && `Everyone has ${count(points.turnLimit, "turn")}.`,
    ],
    Moving: [
      diceCount > 1
        ? `Roll ${diceCount} dice, and move one token by each, in any order.`
        : "Roll the die, and move one token that many squares.",
      "You must move if you can, and the goal needs an exact roll.",
      startOnBoard && `You begin with ${count(startOnBoard, "token")} on your start square.`,
      !(startOnBoard === 4 && rules.killedToStart) &&
        `It takes a ${either(bornOn?.length ? bornOn : [6])} to leave the yard.`,
      `You roll again after ${either(bonuses.filter(Boolean))}.`,
      rules.threeSixesForfeit && "A third 6 in a row is not played, and ends your turn.",
    ],
    Capturing: [
      `Land on a lone rival to send it back to its ${rules.killedToStart ? "start square" : "yard"}.`,
      rules.noBlocks
        ? "Two tokens of one side on a square cannot be captured, but stop nobody."
        : "Two tokens of one side on a square are a block: rivals cannot pass it or land on it.",
      rules.safeSquares && "Start squares and stars are safe: nothing there captures or blocks.",
      rules.killToEnterHome &&
        "Until your side has made a capture, your tokens pass their home column and go round again.",
      rules.requireKillToAscend && "Until your side has made a capture, the goal is closed to you.",
    ],
  };
}
