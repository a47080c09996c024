// What this browser keeps: what it saw of its latest games, for checking their dice later, the
// seats that it took by invitation, and what is muted.

/** @import { GameJson } from "dicehall/v1" */

/**
 * @typedef {object} Memory
 * @property {string} commitment
 * @property {number} [since] The version at which it was first seen, with the seed still secret.
 * @property {Record<number, string>} rolls The entropy that was sent, by the roll's version.
 * @property {ReturnType<typeof endingOf>} [ending] As the service told it.
 */
/** @typedef {{token?: string, isOver?: boolean, request?: {requestId: string, displayName: string}}} Visit A seat's token, or the unanswered request for one. */

const PREFIX = "dicehall:";
const INDEX = "dicehall-games";
const VISITS = "dicehall-visits";
const MUTED = "dicehall-muted";
const SILENT = "dicehall-silent";
const GAMES_KEPT = 30;

/** @type {Map<string, Memory>} What storage has refused, as it may in a frame or a private window. */
const unstored = new Map();

/**
 * @param {string} uid
 * @returns {Memory | undefined}
 */
export function recall(uid) {
  const memory = unstored.get(uid) ?? read(PREFIX + uid);
  return typeof memory?.commitment === "string" && memory.rolls ? memory : undefined;
}

/**
 * The first commitment stands, so that a service cannot swap its seed unnoticed. One that comes
 * with its seed proves nothing, and is not kept.
 * @param {GameJson} game
 */
export function rememberGame(game) {
  const { uid = "", fairness, state } = game;
  const memory = recall(uid);
  if (memory && !memory.ending && state?.outcome) {
    remember(uid, { ...memory, ending: endingOf(game) });
  }
  if (memory || !fairness?.commitment || fairness.seed) return;
  const known = read(INDEX);
  const uids = [uid, ...(Array.isArray(known) ? known : []).filter((other) => other !== uid)];
  for (const old of uids.splice(GAMES_KEPT)) write(PREFIX + old, undefined);
  write(INDEX, uids);
  remember(uid, { commitment: fairness.commitment, since: state?.version ?? 0, rolls: {} });
}

/**
 * @param {string} uid
 * @param {number} version Of a roll that the service said it had stored.
 * @param {string} entropy
 */
export function rememberRoll(uid, version, entropy) {
  const memory = recall(uid);
  if (memory) remember(uid, { ...memory, rolls: { ...memory.rolls, [version]: entropy } });
}

/** All that a player is told of a result. @param {GameJson} game */
export function endingOf({ state, seats = [] }) {
  const { winnerSeats: winners = [], reason, ranking, scores = [] } = state?.outcome ?? {};
  return { winners, reason, ranking, scores, names: seats.map((seat) => seat.displayName ?? "") };
}

/** What was seen of a game's dice, as text that fits a link. verify/witness.js reads it. */
export function proofOf(uid = "") {
  const memory = recall(uid);
  if (!memory) return "";
  const rolls = Object.entries(memory.rolls).map((roll) => roll.join("-"));
  return [uid, memory.commitment, memory.since, ...rolls].join(".");
}

/** @param {string} uid @param {Memory} memory */
function remember(uid, memory) {
  write(PREFIX + uid, memory);
  if (JSON.stringify(read(PREFIX + uid)) === JSON.stringify(memory)) unstored.delete(uid);
  else unstored.set(uid, memory);
}

/**
 * @param {string} invite
 * @returns {Visit | undefined}
 */
export const recallVisit = (invite) => recallVisits()[invite];

/** @returns {Record<string, Visit | undefined>} By invitation. */
export const recallVisits = () => read(VISITS) ?? {};

/**
 * @param {string} invite
 * @param {Visit | undefined} visit Undefined forgets it.
 */
export function rememberVisit(invite, visit) {
  const others = Object.entries(read(VISITS) ?? {}).filter(([other]) => other !== invite);
  write(VISITS, { ...Object.fromEntries(others.slice(1 - GAMES_KEPT)), [invite]: visit });
}

export const isMuted = () => read(MUTED) === true;

/** @param {boolean} muted */
export const rememberMuted = (muted) => write(MUTED, muted);

export const isSilent = () => read(SILENT) === true;

/** @param {boolean} silent */
export const rememberSilent = (silent) => write(SILENT, silent);

/** @param {string} key */
export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {object | boolean | undefined} value
 */
export function write(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    // Storage is full or forbidden, which must not stop a game.
  }
}
