// The rules of a table, in a player's words.

import { catalogue } from "../../shared/language.js";

export default catalogue("rules", {
  "rules.title": "The rules of this table",
  "rules.close": "Close",
  "rules.winning": "How to win",
  "rules.dice": "The dice",
  "rules.moving": "Moving",
  "rules.capturing": "Capturing",
  "rules.table": "At this table",

  "rules.clock": "You have {time} for each roll and its moves.",
  "rules.noClock": "There is no clock.",
  "rules.bank": "Any more comes out of your bank, which holds {time} for the whole game.",
  "rules.late.bot": "If your time runs out, a bot takes your seat.",
  "rules.late.out": "If your time runs out, you are out.",
  "rules.late.skip": "If your time runs out, you lose the turn.",
  "rules.late.play": "If your time runs out, the roll is played for you.",
  "rules.inRow.bot": {
    one: "After {count} timeout in a row, a bot takes your seat.",
    other: "After {count} timeouts in a row, a bot takes your seat.",
  },
  "rules.inRow.out": {
    one: "After {count} timeout in a row, you are out.",
    other: "After {count} timeouts in a row, you are out.",
  },
  "rules.inGame.bot": {
    one: "After {count} timeout in the whole game, a bot takes your seat.",
    other: "After {count} timeouts in the whole game, a bot takes your seat.",
  },
  "rules.inGame.out": {
    one: "After {count} timeout in the whole game, you are out.",
    other: "After {count} timeouts in the whole game, you are out.",
  },
  "rules.return": "You can take your seat back once the bot has rolled.",
  "rules.timeLimit": "The game ends after {time}.",
  "rules.autoMove": "A move that leaves you no choice is played for you.",
  "rules.hostDice": "The host supplies the dice.",
  "rules.scriptedDice":
    "The dice are scripted for a test, so they are not random and cannot be checked.",
  "rules.commitment": "The dice’s commitment",
  "rules.commitmentAbout":
    "This is a fingerprint of the secret seed that the dice come from. The check after the game must show the same one.",
  "rules.fairDice":
    "Your browser adds its own randomness to each of your rolls, and anyone at the table can check the dice after the game.",

  "rules.ludo.winAll":
    "Be first to bring all four of your tokens round the board and up your home column to the goal.",
  "rules.ludo.winSome": {
    other:
      "Be first to bring {count} of your tokens round the board and up your home column to the goal.",
  },
  "rules.ludo.partners":
    "You and the player opposite are partners, and win when both have finished. Partners never stop or capture each other.",
  "rules.ludo.places": "The others then play on for places.",
  "rules.ludo.points":
    "Each square that a token has come is a point, and the goal is {bonus} more. If the game ends before anyone finishes, the top score wins.",
  "rules.ludo.killBonus": {
    one: "A capture is worth {count} point.",
    other: "A capture is worth {count} points.",
  },
  "rules.ludo.turnLimit": {
    one: "Everyone has {count} turn.",
    other: "Everyone has {count} turns.",
  },
  "rules.ludo.roll": {
    1: "Roll the die, and move one token that many squares.",
    other: "Roll {count} dice, and move one token by each, in any order.",
  },
  "rules.ludo.bounce":
    "You must move if you can. A token that overshoots the goal counts the rest backward.",
  "rules.ludo.exact": "You must move if you can, and the goal needs an exact roll.",
  "rules.ludo.onBoard": {
    one: "You begin with {count} token on your start square.",
    other: "You begin with {count} tokens on your start square.",
  },
  "rules.ludo.bornOn": "It takes a {dice} to leave the yard.",
  "rules.ludo.again": "You roll again after a 6.",
  "rules.ludo.againKill": "You roll again after a 6 or a capture.",
  "rules.ludo.againGoal": "You roll again after a 6 or reaching the goal.",
  "rules.ludo.againBoth": "You roll again after a 6, a capture or reaching the goal.",
  "rules.ludo.threeSixes": "A third 6 in a row is not played, and ends your turn.",
  "rules.ludo.toYard": "Land on a lone rival to send it back to its yard.",
  "rules.ludo.toStart": "Land on a lone rival to send it back to its start square.",
  "rules.ludo.noBlocks": "Two tokens of one side on a square cannot be captured, but stop nobody.",
  "rules.ludo.blocks":
    "Two tokens of one side on a square are a block: rivals cannot pass it or land on it.",
  "rules.ludo.safe": "Start squares and stars are safe: nothing there captures or blocks.",
  "rules.ludo.homeLocked":
    "Until your side has made a capture, your tokens pass their home column and go round again.",
  "rules.ludo.goalLocked": "Until your side has made a capture, the goal is closed to you.",

  "rules.maedn.roll":
    "Roll the die, and move one token that many squares. You must move if you can.",
  "rules.maedn.six": "A 6 must bring a token out of the yard if it can, and earns another roll.",
  "rules.maedn.clear": "While your yard holds a token, you must clear your start square first.",
  "rules.maedn.jump":
    "Tokens jump over everything, but cannot land on their own side or pass the last goal square.",
  "rules.maedn.tries": "With no token that could move, you have three tries for a 6.",
  "rules.maedn.capture": "Land on a rival to send it back to its yard. No square is safe.",

  "rules.parchis.roll":
    "Roll the die, and move one token that many squares. You must move if you can, and the goal needs an exact roll.",
  "rules.parchis.five": "A 5 must bring a token out of the yard if it can.",
  "rules.parchis.six":
    "A 6 earns another roll, and moves 7 if your yard is empty. A third 6 sends the token that you moved last back to its yard, unless it has left the ring.",
  "rules.parchis.barrier":
    "A square holds two tokens. Two of one side are a barrier that nobody can pass, and a 6 must open yours if it can.",
  "rules.parchis.bonus": "A capture earns a move of 20, and reaching the goal a move of 10.",
  "rules.parchis.capture":
    "Land on a lone rival to send it back to its yard. Start squares and circles are safe.",
  "rules.parchis.start":
    "A token that comes out onto a full start square captures the rival that came last.",

  "rules.trictrac.win":
    "Enter your 15 checkers, bring them round the 24 points, and be first to bear them all off.",
  "rules.trictrac.exact": "Bearing off needs the exact step.",
  "rules.trictrac.allHome":
    "Bearing off needs the exact step, and all your checkers in the last quarter.",
  "rules.trictrac.order":
    "Play the smaller die, then the larger. The first step that cannot be played ends your turn.",
  "rules.trictrac.opposite":
    "A double is played twice, and then its opposite twice: 2-2 gives 2, 2, 5, 5.",
  "rules.trictrac.double": "A double is played four times.",
  "rules.trictrac.oneTwo": "1 and 2 is the tric-trac: play 1, 1, 2, 2, 5, 5, 6, 6.",
  "rules.trictrac.backward":
    "With 3 and 4, either step may go backward. You may pass rather than go back.",
  "rules.trictrac.again": "A double or a tric-trac that you play in full earns another roll.",
  "rules.trictrac.hit":
    "Two or more rival checkers close a point. A lone one can be hit, and must enter again before its side does anything else.",
  "rules.trictrac.enterAll": "You may not move until all your checkers have entered.",
  "rules.trictrac.firstQuarter":
    "You may not leave the first quarter until all your checkers have entered.",
  "rules.trictrac.lastQuarter":
    "The last quarter is closed while you have a checker in the first. Once there, a checker stays until it is borne off or hit.",
  "rules.trictrac.undo": "You can undo your moves until you send them.",
});
