// The check of a game's dice.

import { catalogue } from "../../shared/language.js";

export default catalogue("verify", {
  "verify.title": "Check the dice · Dicehall",
  "verify.about":
    "Before a game, the service picks a secret seed and shows a fingerprint of it, called the commitment. Afterwards it reveals the seed, so your browser can work out every roll again.",

  // Each headline is followed by its summaries.
  "verify.failed": "This game fails the check",
  "verify.caller": "These dice cannot be checked",
  "verify.caller.why":
    "Whoever ran this game supplied its dice. The service did not roll them, so there is no proof.",
  "verify.scripted": "These dice are scripted",
  "verify.scripted.why":
    "This game is a test. Its rolls were chosen in advance, so there is no proof.",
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
  // {result} is one or two whole sentences, such as "Ada wins on time."
  "verify.result.service": "The result comes straight from the service. {result}",
  "verify.result.seen": "The result is the one that this browser saw at the table. {result}",
  "verify.result.file":
    "That does not confirm who won, because anyone can edit a file. Open the game’s own link for that.",

  "proven.heading": "What this proves",
  "proven.seed": "The seed matches the commitment below.",
  "proven.rolls":
    "Each roll checked follows from that seed, and from any entropy (random text) that players sent.",
  // What was seen during the game is known from this browser, or from a proof that it was given.
  "proven.seen.browser":
    "This browser saw that commitment before roll 1, while the seed was secret. So the seed was fixed for the whole game.",
  "proven.seen.proof":
    "The player’s proof has that commitment from before roll 1, while the seed was secret. So the seed was fixed for the whole game.",
  "proven.seenLate.browser":
    "This browser first saw that commitment during the game, while the seed was secret. So the seed was fixed from roll {roll} on.",
  "proven.seenLate.proof":
    "The player’s proof has that commitment from during the game, while the seed was secret. So the seed was fixed from roll {roll} on.",
  "proven.stillSeen.browser": "The commitment is still the one that this browser first saw.",
  "proven.stillSeen.proof": "The commitment is still the one in the player’s proof.",
  "proven.entropy.browser": {
    one: "The entropy that this browser sent with {count} roll is unchanged.",
    other: "The entropy that this browser sent with {count} rolls is unchanged.",
  },
  "proven.entropy.proof": {
    one: "The entropy that the player’s proof has for {count} roll is unchanged.",
    other: "The entropy that the player’s proof has for {count} rolls is unchanged.",
  },
  "proven.since": "From roll {roll} on, no choice of seed could have picked the dice.",
  "proven.result":
    "The winners, the ranking and any scores are those that the recorded moves and the last event give.",

  "unproven.heading": "What this does not prove",
  "unproven.imported": {
    one: "{count} roll came from an imported file, and cannot be checked.",
    other: "{count} rolls came from an imported file, and cannot be checked.",
  },
  "unproven.unseen":
    "This browser has no record of the commitment from before a roll, so it cannot tell when the seed was chosen. A table shows the commitment under “Rules”. If you noted it during the game, compare it with the one below.",
  "unproven.seenLate":
    "The commitment was not seen in time for the rolls before roll {roll}, so the seed could have been chosen to fit them.",
  "unproven.strayProof":
    "The player’s proof that came with this game is damaged or belongs to another game, so it was not used.",
  "unproven.proof":
    "The player’s proof came in a link or a file, where it could be edited. It counts only if it is your own.",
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
    "A file is not signed. Whoever holds it can change its names, times, starting position and moves, and who resigned or ran out of time.",
  "unproven.moves":
    "This page does not check that the moves or the turns follow the rules. The command “dicehall verify” does, for a game that has ended.",

  "fault.callerCommitment": "A game with its caller’s dice cannot have a commitment.",
  "fault.scriptedCommitment": "A game with scripted dice cannot have a commitment.",
  "fault.noSeed": "The service rolled in this game, but the seed is missing.",
  "fault.noCommitment": "The service rolled in this game, but the commitment is missing.",
  "fault.earlySeed": "The seed has been revealed, but the game has not ended.",
  "fault.seed": "The seed does not match the commitment.",
  "fault.commitment.proof":
    "The commitment is not the one in the player’s proof, which is {commitment}.",
  "fault.commitment.browser":
    "The commitment is not the one that this browser saw, which was {commitment}.",
  "fault.cutShort": "The events stop before the end of the game.",
  "fault.position": "The moves do not lead to the file’s position.",
  "fault.seats": "The players at the end are not those who played.",
  "fault.reason": "The game did not end in the way that the file says.",
  "fault.result": "The file’s winners, ranking or scores are not those that its moves give.",
  "fault.seenResult": "The winner is not the one that this browser saw at the table.",
  "fault.afterEnd": "Event {version}: it ends the game, but more events follow.",
  "fault.order": "Event {version}: it is missing or out of order.",
  "fault.imported": "Event {version}: it is marked as imported, but follows an event that is not.",
  "fault.notDue": "Event {version}: no roll was due from that seat.",
  "fault.strayEntropy":
    "Event {version}: only a player’s roll has entropy, so this one could have been picked.",
  "fault.lostEntropy.proof":
    "Event {version}: it lacks the entropy that the player’s proof has for that roll.",
  "fault.lostEntropy.browser":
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
