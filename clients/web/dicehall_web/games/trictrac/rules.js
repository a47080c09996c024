// The rules of one game of Tric-Trac, in a player's words.

/** @import { TricTracRulesJson } from "dicehall/v1" */

/** @param {TricTracRulesJson} rules */
export function rulesText(rules) {
  return {
    "How to win": [
      "Enter your 15 checkers, bring them round the 24 points, and be first to bear them all off.",
      `Bearing off needs the exact step${rules.allHomeToBearOff ? ", and all your checkers in the last quarter" : ""}.`,
    ],
    "The dice": [
      "Play the smaller die, then the larger. The first step that cannot be played ends your turn.",
      rules.oppositeDoubles
        ? "A double is played twice, and then its opposite twice: 2-2 gives 2, 2, 5, 5."
        : "A double is played four times.",
      "1 and 2 is the tric-trac: play 1, 1, 2, 2, 5, 5, 6, 6.",
      "With 3 and 4, either step may go backward. You may pass rather than go back.",
      rules.rollAgain && "A double or a tric-trac that you play in full earns another roll.",
    ],
    Moving: [
      "Two or more rival checkers close a point. A lone one can be hit, and must enter again before its side does anything else.",
      rules.enterAllFirst
        ? "You may not move until all your checkers have entered."
        : "You may not leave the first quarter until all your checkers have entered.",
      "The last quarter is closed while you have a checker in the first. Once there, a checker stays until it is borne off or hit.",
      "You can undo your moves until you send them.",
    ],
  };
}
