// Checks a saved game's dice by the formula in docs/dice.md, and against what this browser saw.

/** @import { Event, Outcome, SavedGame, Seat } from "../replay/format.js" */
/** @import { History } from "../replay/history.js" */
/** @import { Witness } from "./witness.js" */

import { Problem } from "../replay/problem.js";
import "../locales/en/verify.js";
import { kindOf } from "../games/index.js";

/**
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
 * @param {History} history
 * @param {Witness | undefined} witness
 */
export async function check(file, history, witness) {
  checkOrder(file.events);
  if (witness) checkWitnessed(file, witness);
  const { fairness, settings, outcome } = file;
  if (settings.dice_mode === "caller") {
    if (fairness) throw new Fault("fault.callerCommitment");
  } else if (settings.dice_mode === "scripted") {
    if (fairness) throw new Fault("fault.scriptedCommitment");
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
  if (outcome) checkOutcome(file, outcome, history, witness);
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
  const early = file.events.find((event) => event.stop && event !== last);
  if (early) throw new Fault("fault.afterEnd", { version: early.version });
  if (!history.reachesPosition) throw new Fault("fault.position");
  const holders = history.game(history.lastVersion).seats ?? [];
  /** @type {(seat: Seat, index: number) => boolean} */
  const isHolder = ({ player_id, display_name }, index) =>
    player_id === holders[index]?.playerId && display_name === holders[index]?.displayName;
  if (!file.seats.every(isHolder)) throw new Fault("fault.seats");
}

/**
 * The stated result must be the one that the last event and the final board give.
 * @param {SavedGame} file
 * @param {Outcome} outcome
 * @param {History} history
 * @param {Witness | undefined} witness
 */
function checkOutcome(file, outcome, history, witness) {
  const { reason, ranking, winner_seat, winner_seats = [], scores = [] } = outcome;
  const found = history.result(reason);
  const last = file.events.at(-1);
  if ((last && !reasonsAfter(last).includes(reason)) || (reason === "won" && !found.isWon)) {
    throw new Fault("fault.reason");
  }
  const winners = reason === "no_show" ? [] : found.winners;
  const first = winners.length && !found.isShared ? found.ranking[0] : undefined;
  const pairs = [
    [ranking, found.ranking],
    [winner_seat, first],
  ];
  if (file.format_version > 1 || "winner_seats" in outcome) pairs.push([winner_seats, winners]);
  if (file.format_version > 1 || "scores" in outcome) pairs.push([scores, found.scores]);
  if (pairs.some(([stated, due]) => String(stated) !== String(due)))
    throw new Fault("fault.result");
  if (witness?.ending && String(witness.ending.winners) !== String(winners)) {
    throw new Fault("fault.seenResult");
  }
}

/** Why a game can have ended with this event. @param {Event} event */
function reasonsAfter({ stop, resign, cause }) {
  if (stop) return [stop.reason];
  const leaving = cause === "timeout" ? "timed_out" : "resigned";
  return [resign ? leaving : "won", "stalemate", "turn_limit"];
}

/**
 * @param {SavedGame} file
 * @param {Witness} witness
 */
function checkWitnessed({ fairness, events, outcome }, { commitment, rolls, whose }) {
  if (commitment !== fairness?.commitment.toLowerCase()) {
    throw new Fault(`fault.commitment.${whose}`, { commitment });
  }
  for (const [version, entropy] of Object.entries(rolls)) {
    const event = events[Number(version) - 1];
    if (!event && !outcome) continue; // The file was saved before that roll.
    if (event?.imported || event?.roll?.entropy !== entropy) {
      throw new Fault(`fault.lostEntropy.${whose}`, { version: Number(version) });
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
