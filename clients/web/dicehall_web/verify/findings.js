// Says what a check that found no fault proves, and what it leaves open.

/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { SavedGame } from "../replay/format.js" */
/** @import { Remembered } from "./check.js" */

import "../locales/en/verify.js";
import { canHash, rollsOf } from "./check.js";

/**
 * @typedef {object} Findings
 * @property {"passed" | "partly" | "unchecked" | "failed" | "unreadable"} verdict
 * @property {string} headline
 * @property {string} summary
 * @property {(string | false)[]} proven
 * @property {(string | false)[]} unproven
 */

/**
 * @param {Translator} t
 * @param {SavedGame} file
 * @param {Remembered | undefined} remembered
 * @returns {Findings}
 */
export function findings(t, file, remembered) {
  const all = rollsOf(file);
  const rolls = all.filter((event) => !event.imported);
  const imported = all.length - rolls.length;
  const importedNote = imported > 0 && t("unproven.imported", { count: imported });
  const own = rolls.filter((event) => remembered?.rolls[event.version]);
  const ownNote = t("proven.entropy", { count: own.length });
  const sawCommitment = Boolean(remembered?.commitment);
  const unchanged = [sawCommitment && t("proven.stillSeen"), own.length > 0 && ownNote];

  /** @type {(headline: PlainKey, summary: PlainKey, proven?: (string | false)[]) => Findings} */
  const unchecked = (headline, summary, proven = []) => ({
    verdict: "unchecked",
    headline: t(headline),
    summary: t(summary),
    proven,
    unproven: [importedNote, t("unproven.moves")],
  });
  if (file.settings.dice_mode === "caller") return unchecked("verify.caller", "verify.caller.why");
  if (!file.fairness?.seed) return unchecked("verify.early", "verify.early.why", unchanged);
  if (!rolls.length) {
    return unchecked("verify.noRolls", imported ? "verify.noRolls.imported" : "verify.noRolls.why");
  }
  if (!canHash()) return unchecked("verify.insecure", "verify.insecure.why", unchanged);

  const beforeEntropy = rolls.findIndex((event) => event.roll.entropy);
  const count = rolls.length;
  return {
    verdict: imported ? "partly" : "passed",
    headline: imported ? t("verify.partly", { count, total: all.length }) : t("verify.passed"),
    summary: t("verify.passed.why", { count }),
    proven: [
      t("proven.seed"),
      t("proven.rolls"),
      sawCommitment && t("proven.seen"),
      own[0] !== undefined && `${ownNote} ${t("proven.since", { version: own[0].version })}`,
    ],
    unproven: [
      importedNote,
      !sawCommitment && t("unproven.unseen"),
      beforeEntropy < 0 && t("unproven.noEntropy"),
      beforeEntropy > 0 && t("unproven.beforeEntropy", { count: beforeEntropy }),
      rolls.some((event) => event.roll.entropy && !remembered?.rolls[event.version]) &&
        t("unproven.othersEntropy"),
      t("unproven.leak"),
      t("unproven.unsigned"),
      t("unproven.moves"),
    ],
  };
}
