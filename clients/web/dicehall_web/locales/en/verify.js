// The check of a game's dice.

import { catalogue } from "../../shared/language.js";

export default catalogue("verify", {
  "verify.title": "Check the dice · Dicehall",
  "verify.heading": "Check the dice",
  "verify.about":
    "Before a game, the service picks a secret seed and shows a fingerprint of it, called the commitment. Afterwards it reveals the seed, so your browser can work out every roll again.",
  "verify.replay": "Replay this game",
  "verify.drop": "Drop a saved game on this page to check it. It stays in your browser.",
  "verify.checking": "Checking…",

  // Each headline is followed by its summaries.
  "verify.unreadable": "Nothing was checked",
  "verify.failed": "This game fails the check",
  "verify.caller": "These dice cannot be checked",
  "verify.caller.why":
    "Whoever ran this game supplied its dice. The service did not roll them, so there is no proof.",
  "verify.early": "The dice cannot be checked yet",
  "verify.early.why":
    "This game was still going on. Its seed stays secret until it ends, so check again then.",
  "verify.noRolls": "There are no rolls to check",
  "verify.noRolls.imported": "This game’s rolls all came from an imported file.",
  "verify.noRolls.why": "Nobody rolled in this game.",
  "verify.insecure": "The dice were not checked",
  "verify.insecure.why":
    "This page’s address is not secure, so your browser withholds the cryptography that the check needs. Open the page over https or on localhost, or run “dicehall verify” on the game’s file.",
  "verify.partly": { other: "{count} of {total} rolls could be checked" },
  "verify.passed": "Every roll matches the seed",
  "verify.passed.why": {
    one: "Your browser worked out {count} roll again, and got the same dice.",
    other: "Your browser worked out {count} rolls again, and got the same dice.",
  },

  "proven.heading": "What this proves",
  "proven.seed":
    "The seed matches the commitment, so it was fixed before that commitment was shown.",
  "proven.rolls":
    "Each roll checked follows from that seed, and from any entropy (random text) that players sent.",
  "proven.seen": "This browser saw that same commitment, so the seed has not changed since.",
  "proven.stillSeen": "The commitment is still the one that this browser first saw.",
  "proven.entropy": {
    one: "The entropy that this browser sent with {count} roll is unchanged.",
    other: "The entropy that this browser sent with {count} rolls is unchanged.",
  },
  "proven.since": "From event {version} on, no choice of seed could have picked the dice.",

  "unproven.heading": "What this does not prove",
  "unproven.imported": {
    one: "{count} roll came from an imported file, and cannot be checked.",
    other: "{count} rolls came from an imported file, and cannot be checked.",
  },
  "unproven.unseen":
    "This browser has no record of the game being played, and anyone can make up a file that agrees with itself. Compare the commitment below with the one shown at the start.",
  "unproven.noEntropy":
    "No roll has entropy from a player, as in a game of bots. The service could have tried many seeds, and so picked every roll.",
  "unproven.beforeEntropy": {
    one: "{count} roll came before any player sent entropy. The service could have tried many seeds to pick those dice.",
    other:
      "{count} rolls came before any player sent entropy. The service could have tried many seeds to pick those dice.",
  },
  "unproven.othersEntropy":
    "Some entropy did not come from this browser. Only its sender can tell that it was fresh, and that the service did not change it to pick a roll.",
  "unproven.leak":
    "Someone who can read the service’s storage could have leaked the seed to a player. The service can also refuse a roll, time a player out, or cancel a game.",
  "unproven.unsigned":
    "A game’s record is not signed, so its names, times, starting position, moves and result are unproven. Only the service can say who won.",
  "unproven.moves":
    "This page does not check that the moves, the turns or the result follow the rules. The command “dicehall verify” does, for a game that has ended.",

  "fault.callerCommitment": "A game with its caller’s dice cannot have a commitment.",
  "fault.noSeed": "The service rolled in this game, but the seed is missing.",
  "fault.noCommitment": "The service rolled in this game, but the commitment is missing.",
  "fault.earlySeed": "The seed has been revealed, but the game has not ended.",
  "fault.seed": "The seed does not match the commitment.",
  "fault.commitment":
    "The commitment is not the one that this browser saw, which was {commitment}.",
  "fault.cutShort": "The events stop before the end of the game.",
  "fault.position": "The moves do not lead to the file’s position.",
  "fault.order": "Event {version}: it is missing or out of order.",
  "fault.imported": "Event {version}: it is marked as imported, but follows an event that is not.",
  "fault.notDue": "Event {version}: no roll was due from that seat.",
  "fault.strayEntropy":
    "Event {version}: only a player’s roll has entropy, so this one could have been picked.",
  "fault.lostEntropy":
    "Event {version}: it lacks the entropy that this browser sent with that roll.",
  "fault.roll": "Event {version}: the roll is {dice}, but the seed gives {fair}.",

  "verify.charts": "Each seat’s dice",
  "verify.chartNote":
    "The dashed line is an even share. Fair dice stray well away from it in one game, so these charts prove nothing either way.",
  "verify.dice": { one: "{count} die", other: "{count} dice" },
  "verify.face": { one: "{face}: {count} time", other: "{face}: {count} times" },
  "verify.record": "The record",
  "verify.game": "Game",
  "verify.commitment": "Commitment",
  "verify.seed": "Seed",
});
