// The rules of one table, in a player's words.

/** @import { GameJson, LudoRulesJson, SettingsJson, TricTracRulesJson } from "dicehall/v1" */

import { html } from "../shared/dom.js";
import { spell } from "../shared/time.js";
import { count } from "../shared/words.js";

/** @param {GameJson} game */
export function rulesText({ rules = {}, settings = {} }) {
  const sections = rules.ludo ? ludo(rules.ludo) : tricTrac(rules.tricTrac ?? {});
  return Object.entries({ ...sections, "At this table": table(settings) }).flatMap(
    ([title, lines]) => [
      html("h3", {}, title),
      html("ul", {}, ...lines.map((line) => !!line && html("li", {}, line))),
    ],
  );
}

/** @param {LudoRulesJson} rules */
function ludo(rules) {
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

/** @param {TricTracRulesJson} rules */
function tricTrac(rules) {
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

/** @param {SettingsJson} settings */
function table({ clock, timeLimit, autoMove, diceMode }) {
  const { turnTimeout, onTimeout, maxTimeouts = 0, bank, replaceWith } = clock ?? {};
  const out = replaceWith ? "a bot takes your seat" : "you are out";
  const forfeit = onTimeout === "ON_TIMEOUT_FORFEIT";
  const penalty =
    onTimeout === "ON_TIMEOUT_SKIP" ? "you lose the turn" : "the roll is played for you";
  const run = clock?.countWholeGame ? "in the whole game" : "in a row";
  return [
    clock ? `You have ${spell(turnTimeout)} for each roll and its moves.` : "There is no clock.",
    bank && `Any more comes out of your bank, which holds ${spell(bank)} for the whole game.`,
    clock && `If your time runs out, ${forfeit ? out : penalty}.`,
    !forfeit && maxTimeouts && `After ${count(maxTimeouts, "timeout")} ${run}, ${out}.`,
    clock?.allowReturn && "You can take your seat back once the bot has rolled.",
    timeLimit && `The game ends after ${spell(timeLimit)}.`,
    autoMove && "A move that leaves you no choice is played for you.",
    diceMode === "DICE_MODE_CALLER"
      ? "The host supplies the dice."
      : "Your browser adds its own randomness to each of your rolls, and anyone at the table can check the dice after the game.",
  ];
}

/** @param {unknown[]} items */
const either = (items) => items.join(", ").replace(/, ([^,]*)$/, " or $1");
