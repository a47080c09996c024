// Checks a saved game's dice by the formula in docs/dice.md, and against what this browser saw.

/** @import { Event, SavedGame } from "../replay/format.js" */
/** @import { History } from "../replay/history.js" */

import { Problem } from "../replay/problem.js";
import "../locales/en/verify.js";
import { kindOf } from "../games/index.js";
import { historyOf } from "../replay/history.js";

/**
 * @typedef {{commitment?: string, rolls: Record<number, string>}} Remembered
 * @typedef {Event & {roll: {dice: number[], entropy?: string}}} RollEvent
 */

/** Something is wrong with the game. The message names the event, if one is at fault. */
export class Fault extends Problem {}

/** @param {SavedGame} file */
export const rollsOf = (file) =>
  /** @type {RollEvent[]} */ (file.events.filter((event) => event.roll));

/** A browser has no SHA-256 on an insecure origin. */
export const canHash = () => Boolean(crypto.subtle);

/**
 * Throws a `Fault` unless all that can be checked is right. The rolls need `canHash()`.
 * @param {SavedGame} file
 * @param {Remembered | undefined} remembered
 */
export async function check(file, remembered) {
  checkOrder(file.events);
  if (remembered) checkRemembered(file, remembered);
  const { fairness, settings, outcome } = file;
  const history = await historyOf(file);
  if (settings.dice_mode === "caller") {
    if (fairness) throw new Fault("fault.callerCommitment");
  } else if (!fairness || (outcome && !fairness.seed)) {
    throw new Fault(fairness ? "fault.noSeed" : "fault.noCommitment");
  } else if (fairness.seed && !outcome) {
    throw new Fault("fault.earlySeed");
  } else if (fairness.seed && canHash()) {
    const game = history.game(0);
    const diceCount = kindOf(game).diceCount(game);
    await checkRolls(file, diceCount, bytesOf(fairness.seed), bytesOf(fairness.commitment));
  }
  checkHistory(file, history);
}

/** @param {Event[]} events */
function checkOrder(events) {
  for (const [index, event] of events.entries()) {
    if (event.version !== index + 1) throw new Fault("fault.order", { version: index + 1 });
    // Or any roll could be put beyond checking.
    if (event.imported && index && !events[index - 1]?.imported) {
      throw new Fault("fault.imported", { version: index + 1 });
    }
  }
}

/**
 * The file has to agree with itself, which takes no rules to see.
 * @param {SavedGame} file
 * @param {History} history
 */
function checkHistory(file, history) {
  for (const { version, seat = 0, cause, imported, roll } of rollsOf(file)) {
    const { state, seats } = history.game(version - 1);
    if (state?.turnSeat !== seat || state.nextActionType !== "ACTION_TYPE_ROLL") {
      throw new Fault("fault.notDue", { version });
    }
    if (roll.entropy && !imported && (cause !== "player" || seats?.[seat]?.bot)) {
      throw new Fault("fault.strayEntropy", { version });
    }
  }
  const last = file.events.at(-1);
  if (file.outcome && last && (last.next_seat !== undefined || history.endsWaiting)) {
    throw new Fault("fault.cutShort");
  }
  if (!history.reachesPosition) throw new Fault("fault.position");
}

/**
 * @param {SavedGame} file
 * @param {Remembered} remembered
 */
function checkRemembered({ fairness, events, outcome }, { commitment, rolls }) {
  if (commitment && commitment !== fairness?.commitment.toLowerCase()) {
    throw new Fault("fault.commitment", { commitment });
  }
  for (const [version, entropy] of Object.entries(rolls)) {
    const event = events[Number(version) - 1];
    if (!event && !outcome) continue; // The file was saved before that roll.
    if (event?.imported || event?.roll?.entropy !== entropy) {
      throw new Fault("fault.lostEntropy", { version: Number(version) });
    }
  }
}

/**
 * @param {SavedGame} file
 * @param {number} diceCount
 * @param {Uint8Array<ArrayBuffer>} seed
 * @param {Uint8Array<ArrayBuffer>} commitment
 */
async function checkRolls(file, diceCount, seed, commitment) {
  let chain = await sha256(seed);
  if (chain.join() !== commitment.join()) throw new Fault("fault.seed");

  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", seed, algorithm, false, ["sign"]);
  const encoder = new TextEncoder();
  for (const { version, imported, roll } of rollsOf(file)) {
    if (imported) continue;
    chain = await sha256(Uint8Array.from([...chain, ...encoder.encode(roll.entropy)]));
    const fair = diceOf(new Uint8Array(await crypto.subtle.sign("HMAC", key, chain)), diceCount);
    if (fair.join() !== roll.dice.join()) {
      throw new Fault("fault.roll", { version, dice: roll.dice, fair });
    }
  }
}

/**
 * The lowest digits, in base 6, of a big-endian number.
 * @param {Uint8Array} digest
 * @param {number} count
 */
function diceOf(digest, count) {
  const low = digest.reduce((number, byte) => (number * 256 + byte) % 6 ** count, 0);
  return Array.from({ length: count }, (_, index) => (Math.floor(low / 6 ** index) % 6) + 1);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/** @param {string} hex */
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
