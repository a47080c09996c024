// Follows a game through broken, silent and sleeping connections.

/** @import { GameJson, WatchGameResponseJson } from "dicehall/v1" */
/** @import { ServiceError } from "../shared/rpc.js" */
/** @import { Connection } from "./connection.js" */

import { anySignal } from "../shared/signals.js";

const HEARTBEAT_S = 10;
const SILENCE_MS = 2500 * HEARTBEAT_S;
/** How long an action, or a new watch, waits for its answer. */
export const ANSWER_MS = 9000;

/**
 * @typedef {object} Watcher
 * @property {() => number | undefined} version The latest that it has.
 * @property {(message: WatchGameResponseJson, afresh: boolean) => void} heard With `afresh`, the
 *   game replaces whatever came before.
 * @property {(error: ServiceError) => void} lost The connection is broken, and another will be tried.
 */

/**
 * Ends when `stop` aborts or an ended game's stream is over, and throws if the service refuses for good.
 * @param {Connection} connection
 * @param {string} gameId
 * @param {Watcher} watcher
 * @param {AbortSignal} stop
 */
export async function watch(connection, gameId, watcher, stop) {
  let failures = 0;
  let afresh = true;
  while (!stop.aborted) {
    const attempt = new AbortController();
    const signal = anySignal(stop, attempt.signal);
    const alive = guard(attempt, signal);
    /** @type {GameJson | undefined} */
    let game;
    /** @param {WatchGameResponseJson} message */
    const heard = (message) => {
      alive();
      // A compact update has no id, and only the fields that change with every move.
      if (message.game)
        message.game = game = message.game.id ? message.game : { ...game, ...message.game };
      watcher.heard(message, afresh);
      [failures, afresh] = [0, false];
    };
    try {
      const request = { gameId, heartbeat: `${HEARTBEAT_S}s`, presence: true };
      const afterVersion = afresh ? undefined : watcher.version();
      const extras = { compact: true, signals: true, afterVersion };
      await connection.watch({ ...request, ...extras }, heard, signal);
      if (game?.state?.outcome) return;
    } catch (error) {
      if (stop.aborted) return;
      const { reason, retryable } = /** @type {ServiceError} */ (error);
      if (reason === "VERSION_AHEAD") afresh = true;
      else if (!retryable && reason !== "INTERNAL") throw error;
      watcher.lost(/** @type {ServiceError} */ (error));
    } finally {
      attempt.abort();
    }
    await pause(backoff(failures++), stop);
  }
}

/**
 * Aborts an attempt that has gone silent.
 * @param {AbortController} attempt
 * @param {AbortSignal} signal Aborts when the attempt is over.
 * @returns {() => void} To be called at each message.
 */
function guard(attempt, signal) {
  // Timers and performance.now() stand still while a device sleeps. The date does not.
  let deadline = Date.now() + ANSWER_MS;
  const check = () => Date.now() > deadline && attempt.abort();
  const timer = setInterval(check, 500);
  signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("offline", () => attempt.abort(), { signal });
  addEventListener("pagehide", () => attempt.abort(), { signal });
  document.addEventListener("visibilitychange", check, { signal });
  return () => {
    deadline = Date.now() + SILENCE_MS;
  };
}

/**
 * Spread at random, so that a restarted service is not met by all its players at once.
 * @param {number} failures
 */
export function backoff(failures) {
  return Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);
}

/**
 * Ends early when the network or the player comes back.
 * @param {number} ms
 * @param {AbortSignal} stop
 */
export async function pause(ms, stop) {
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), ms);
  const signal = anySignal(stop, over.signal);
  await Promise.race([
    until(signal, window, "online"),
    until(signal, document, "visibilitychange"),
  ]);
  clearTimeout(timer);
  over.abort();
}

/**
 * Waits for an event, or for `signal` to abort.
 * @param {AbortSignal} signal
 * @param {EventTarget} target
 * @param {string} type
 */
function until(signal, target, type) {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(undefined);
    signal.addEventListener("abort", resolve);
    target.addEventListener(type, resolve, { signal, once: true });
  });
}
