// What this browser keeps: what it saw of its latest games, for checking their dice later, the
// seats that it took by invitation, and what is muted.

/** @typedef {{commitment: string, rolls: Record<number, string>}} Memory Entropy is by version. */
/** @typedef {{token?: string, isOver?: boolean, request?: {requestId: string, displayName: string}}} Visit A seat's token, or the unanswered request for one. */

const PREFIX = "dicehall:";
const INDEX = "dicehall-games";
const VISITS = "dicehall-visits";
const MUTED = "dicehall-muted";
const SILENT = "dicehall-silent";
const GAMES_KEPT = 30;

/**
 * @param {string} uid
 * @returns {Memory | undefined}
 */
export function recall(uid) {
  const memory = read(PREFIX + uid);
  return typeof memory?.commitment === "string" && memory.rolls ? memory : undefined;
}

/**
 * The first commitment stands, so that a service cannot swap its seed unnoticed.
 * @param {string} uid
 * @param {string} commitment
 */
export function rememberCommitment(uid, commitment) {
  if (recall(uid)) return;
  const known = read(INDEX);
  const uids = [uid, ...(Array.isArray(known) ? known : []).filter((other) => other !== uid)];
  for (const old of uids.splice(GAMES_KEPT)) write(PREFIX + old, undefined);
  write(INDEX, uids);
  write(PREFIX + uid, { commitment, rolls: {} });
}

/**
 * @param {string} uid
 * @param {number} version Of a roll that the service said it had stored.
 * @param {string} entropy
 */
export function rememberRoll(uid, version, entropy) {
  const memory = recall(uid);
  if (memory) write(PREFIX + uid, { ...memory, rolls: { ...memory.rolls, [version]: entropy } });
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
