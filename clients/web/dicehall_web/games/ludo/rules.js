// The rules of one game of Ludo, in a player's words.

/** @import { LudoRulesJson } from "dicehall/v1" */

import { count, either } from "../../shared/grammar.js";

/** @param {LudoRulesJson} rules */
const maedn = (rules) => ({
  Moving: [
    "Roll the die, and move one token that many squares. You must move if you can.",
    "A 6 must bring a token out of the yard if it can, and earns another roll.",
    "While your yard holds a token, you must clear your start square first.",
    "Tokens jump over everything, but cannot land on their own side or pass the last goal square.",
    rules.threeTries && "With no token that could move, you have three tries for a 6.",
  ],
  Capturing: ["Land on a rival to send it back to its yard. No square is safe."],
});

const PARCHIS = {
  Moving: [
    "Roll the die, and move one token that many squares. You must move if you can, and the goal needs an exact roll.",
    "A 5 must bring a token out of the yard if it can.",
    "A 6 earns another roll, and moves 7 if your yard is empty. A third 6 sends the token that you moved last back to its yard, unless it has left the ring.",
    "A square holds two tokens. Two of one side are a barrier that nobody can pass, and a 6 must open yours if it can.",
    "A capture earns a move of 20, and reaching the goal a move of 10.",
  ],
  Capturing: [
    "Land on a lone rival to send it back to its yard. Start squares and circles are safe.",
    "A token that comes out onto a full start square captures the rival that came last.",
  ],
};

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
      rules.bounceBack
        ? "You must move if you can. A token that overshoots the goal counts the rest backward."
        : "You must move if you can, and the goal needs an exact roll.",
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
    ...(rules.variant === "LUDO_VARIANT_MAEDN" && maedn(rules)),
    ...(rules.variant === "LUDO_VARIANT_PARCHIS" && PARCHIS),
  };
}
