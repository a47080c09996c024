// Says what a check that found no fault proves, and what it leaves open.

/** @import { SavedGame } from "../replay/format.js" */
/** @import { Remembered } from "./check.js" */

import { count } from "../shared/grammar.js";
import { canHash, rollsOf } from "./check.js";

/**
 * @typedef {object} Findings
 * @property {"passed" | "partly" | "unchecked" | "failed" | "unreadable"} verdict
 * @property {string} headline
 * @property {string} summary
 * @property {(string | false)[]} proven
 * @property {(string | false)[]} unproven
 */

const NOT_MOVES =
  "This page does not check that the moves, the turns or the result follow the rules. " +
  "The command “dicehall verify” does, for a game that has ended.";

/**
 * @param {SavedGame} file
 * @param {Remembered | undefined} remembered
 * @returns {Findings}
 */
export function findings(file, remembered) {
  const all = rollsOf(file);
  const rolls = all.filter((event) => !event.imported);
  const imported = all.length - rolls.length;
  const importedNote =
    imported > 0 && `${count(imported, "roll")} came from an imported file, and cannot be checked.`;
  const own = rolls.filter((event) => remembered?.rolls[event.version]);
  const ownNote = `The entropy that this browser sent with ${count(own.length, "roll")} is unchanged`;
  const sawCommitment = Boolean(remembered?.commitment);
  const unchanged = [
    sawCommitment && "The commitment is still the one that this browser first saw.",
    own.length > 0 && `${ownNote}.`,
  ];

  /** @type {(headline: string, summary: string, proven?: (string | false)[]) => Findings} */
  const unchecked = (headline, summary, proven = []) => {
    return { verdict: "unchecked", headline, summary, proven, unproven: [importedNote, NOT_MOVES] };
  };
  if (file.settings.dice_mode === "caller") {
    return unchecked(
      "These dice cannot be checked",
      "Whoever ran this game supplied its dice. The service did not roll them, so there is no proof.",
    );
  }
  if (!file.fairness?.seed) {
    return unchecked(
      "The dice cannot be checked yet",
      "This game was still going on. Its seed stays secret until it ends, so check again then.",
      unchanged,
    );
  }
  if (!rolls.length) {
    const summary = imported
      ? "This game’s rolls all came from an imported file."
      : "Nobody rolled in this game.";
    return unchecked("There are no rolls to check", summary);
  }
  if (!canHash()) {
    return unchecked(
      "The dice were not checked",
      "This page’s address is not secure, so your browser withholds the cryptography that the check needs. " +
        "Open the page over https or on localhost, or run “dicehall verify” on the game’s file.",
      unchanged,
    );
  }

  const beforeEntropy = rolls.findIndex((event) => event.roll.entropy);
  return {
    verdict: imported ? "partly" : "passed",
    headline: imported
      ? `${rolls.length} of ${all.length} rolls could be checked`
      : "Every roll matches the seed",
    summary: `Your browser worked out ${count(rolls.length, "roll")} again, and got the same dice.`,
    proven: [
      "The seed matches the commitment, so it was fixed before that commitment was shown.",
      "Each roll checked follows from that seed, and from any entropy (random text) that players sent.",
      sawCommitment && "This browser saw that same commitment, so the seed has not changed since.",
      own[0] !== undefined &&
        `${ownNote}. From event ${own[0].version} on, no choice of seed could have picked the dice.`,
    ],
    unproven: [
      importedNote,
      !sawCommitment &&
        "This browser has no record of the game being played, and anyone can make up a file that " +
          "agrees with itself. Compare the commitment below with the one shown at the start.",
      beforeEntropy < 0 &&
        "No roll has entropy from a player, as in a game of bots. " +
          "The service could have tried many seeds, and so picked every roll.",
      beforeEntropy > 0 &&
        `${count(beforeEntropy, "roll")} came before any player sent entropy. ` +
          "The service could have tried many seeds to pick those dice.",
      rolls.some((event) => event.roll.entropy && !remembered?.rolls[event.version]) &&
        "Some entropy did not come from this browser. Only its sender can tell that it was fresh, " +
          "and that the service did not change it to pick a roll.",
      "Someone who can read the service’s storage could have leaked the seed to a player. " +
        "The service can also refuse a roll, time a player out, or cancel a game.",
      "A game’s record is not signed, so its names, times, starting position, moves and result " +
        "are unproven. Only the service can say who won.",
      NOT_MOVES,
    ],
  };
}
