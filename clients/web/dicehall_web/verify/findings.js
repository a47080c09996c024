// Says what a check that found no fault proves, and what it leaves open.

/** @import { SavedGame } from "../replay/format.js" */
/** @import { Remembered } from "./check.js" */

import { count } from "../shared/words.js";
import { rollsOf } from "./check.js";

/**
 * @typedef {object} Findings
 * @property {"passed" | "partly" | "unchecked" | "failed"} verdict
 * @property {string} headline
 * @property {string} summary
 * @property {(string | false)[]} proven
 * @property {(string | false)[]} unproven
 */

const NOT_MOVES =
  "This page does not check the moves, whose turn it was, or the result. " +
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
      [
        sawCommitment && "The commitment is still the one that this browser first saw.",
        own.length > 0 && `${ownNote}.`,
      ],
    );
  }
  if (!rolls.length) {
    return unchecked("There are no rolls to check", "The service never rolled in this game.");
  }

  const beforeEntropy = rolls.findIndex((event) => event.roll.entropy);
  return {
    verdict: imported ? "partly" : "passed",
    headline: imported
      ? `${rolls.length} of ${all.length} rolls could be checked`
      : "Every roll matches the seed",
    summary: `Your browser worked out ${count(rolls.length, "roll")} again, and got the same dice.`,
    proven: [
      "The secret seed matches the commitment, which is the fingerprint of it that players are shown.",
      "Each roll checked follows from that seed and the entropy, or random text, that players sent.",
      sawCommitment && "This browser saw that same commitment, so the seed has not changed since.",
      own[0] !== undefined &&
        `${ownNote}. From event ${own[0].version} on, no choice of seed could have picked the dice.`,
    ],
    unproven: [
      importedNote,
      !sawCommitment &&
        "This browser did not see the game being played, and anyone can make up a file that " +
          "agrees with itself. Compare the commitment below with the one shown at the start.",
      beforeEntropy < 0 &&
        "No roll has entropy from a player, as in a game of bots. " +
          "The service could have tried many seeds, and so picked every roll.",
      beforeEntropy > 0 &&
        `${count(beforeEntropy, "roll")} came before any player sent entropy. ` +
          "The service could have tried many seeds to pick those dice.",
      beforeEntropy >= 0 &&
        !own.length &&
        "Only the player who sent some entropy can tell that it was fresh and is unchanged.",
      "Someone who can read the service’s storage could have leaked the seed to a player. " +
        "The service can also refuse a roll, time a player out, or cancel a game.",
      "A file is not signed, so its names, times and starting position are unproven.",
      NOT_MOVES,
    ],
  };
}
