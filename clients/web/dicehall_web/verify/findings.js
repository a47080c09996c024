// Says what a check that found no fault proves, and what it leaves open.

/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { Opened } from "../replay/element.js" */
/** @import { Verdict } from "../../types/element.js" */
/** @import { Witness } from "./witness.js" */

import "../locales/en/verify.js";
import { endingOf } from "../shared/memory.js";
import { describeOutcome } from "../shared/words.js";
import { canHash, rollsOf } from "./check.js";

/**
 * @typedef {object} Findings
 * @property {Verdict} verdict
 * @property {string} headline
 * @property {string} summary
 * @property {(string | false)[]} proven
 * @property {(string | false)[]} unproven
 */

/**
 * @param {Translator} t
 * @param {Opened} opened
 * @param {Witness | undefined} witness
 * @returns {Findings}
 */
export function findings(t, { file, history, blob, proof }, witness) {
  const all = rollsOf(file);
  const rolls = all.filter((event) => !event.imported);
  const imported = all.length - rolls.length;
  const importedNote = imported > 0 && t("unproven.imported", { count: imported });
  const whose = witness?.whose ?? "browser";
  const own = rolls.filter((event) => witness?.rolls[event.version]);
  const ownNote = t(`proven.entropy.${whose}`, { count: own.length });
  const unchanged = [!!witness && t(`proven.stillSeen.${whose}`), own.length > 0 && ownNote];

  /** @type {(headline: PlainKey, summary: PlainKey, proven?: (string | false)[]) => Findings} */
  const unchecked = (headline, summary, proven = []) => ({
    verdict: "unchecked",
    headline: t(headline),
    summary: t(summary),
    proven,
    unproven: [importedNote, t("unproven.moves")],
  });
  if (file.settings.dice_mode === "caller") return unchecked("verify.caller", "verify.caller.why");
  if (file.settings.dice_mode === "scripted") {
    return unchecked("verify.scripted", "verify.scripted.why");
  }
  if (!file.fairness?.seed) return unchecked("verify.early", "verify.early.why", unchanged);
  if (!rolls.length) {
    return unchecked("verify.noRolls", imported ? "verify.noRolls.imported" : "verify.noRolls.why");
  }
  if (!canHash()) return unchecked("verify.insecure", "verify.insecure.why", unchanged);

  const beforeEntropy = rolls.findIndex((event) => event.roll.entropy);
  const count = rolls.length;
  // A roll that the player sent shows that they had the commitment by then.
  const seenAt = Math.min(witness?.since ?? Infinity, (own[0]?.version ?? Infinity) - 1);
  const firstSeen = rolls.find((event) => event.version > seenAt);
  const firstOwn = own[0];
  const isFromStart = firstSeen === rolls[0];
  const isLate = !!firstSeen && !isFromStart;
  const seenFrom = { roll: firstSeen ? all.indexOf(firstSeen) + 1 : 0 };

  const game = history.game(history.lastVersion);
  const sawResult = JSON.stringify(witness?.ending) === JSON.stringify(endingOf(game));
  const backing = !blob ? "service" : sawResult ? "seen" : "file";
  const result = describeOutcome(t, game);
  return {
    verdict: imported ? "partly" : backing === "file" ? "dice-only" : "passed",
    headline: imported ? t("verify.partly", { count, total: all.length }) : t("verify.passed"),
    summary: `${t("verify.passed.why", { count })} ${t(`verify.result.${backing}`, { result })}`,
    proven: [
      t("proven.seed"),
      t("proven.rolls"),
      isFromStart && t(`proven.seen.${whose}`),
      isLate && t(`proven.seenLate.${whose}`, seenFrom),
      !!firstOwn && `${ownNote} ${t("proven.since", { roll: all.indexOf(firstOwn) + 1 })}`,
      t("proven.result"),
    ],
    unproven: [
      importedNote,
      !firstSeen && t("unproven.unseen"),
      isLate && t("unproven.seenLate", seenFrom),
      !!proof && !witness && t("unproven.strayProof"),
      whose === "proof" && t("unproven.proof"),
      beforeEntropy < 0 && t("unproven.noEntropy"),
      beforeEntropy > 0 && t("unproven.beforeEntropy", { count: beforeEntropy }),
      rolls.some((event) => event.roll.entropy && !witness?.rolls[event.version]) &&
        t("unproven.othersEntropy"),
      t("unproven.leak"),
      backing !== "service" && t("unproven.unsigned"),
      t("unproven.moves"),
    ],
  };
}
