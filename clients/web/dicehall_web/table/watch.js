// Follows a game through broken, silent and sleeping connections.

/** @import { WatchGameResponseJson } from "dicehall/v1" */
/** @import { Service, ServiceError } from "../shared/rpc.js" */

const HEARTBEAT_S = 4;
export const SILENCE_MS = 2000 * HEARTBEAT_S + 1000;
const POLL_MS = 5000;

// A browser opens six HTTP/1.1 connections to a host, and every watch holds one. So that an Act
// always finds one free, only this many hidden tabs keep a watch open, and the others poll.
const HIDDEN_WATCHES = 3;
const CROWDED = "too many hidden tabs";

/**
 * @typedef {object} Watcher
 * @property {() => number | undefined} version The latest that it has.
 * @property {(message: WatchGameResponseJson, afresh: boolean) => void} heard With `afresh`, the
 *   game replaces whatever came before.
 * @property {() => void} lost The connection is broken, and another will be tried.
 */

/**
 * Ends when `stop` aborts, and throws if the service refuses for good.
 * @param {Service} service
 * @param {string} gameId
 * @param {Watcher} watcher
 * @param {AbortSignal} stop
 */
export async function watch(service, gameId, watcher, stop) {
  let failures = 0;
  let afresh = true;
  while (!stop.aborted) {
    const attempt = new AbortController();
    const signal = AbortSignal.any([stop, attempt.signal]);
    const polling = document.hidden && !(await takeHiddenWatch(signal));
    const alive = guard(attempt, signal, polling);
    try {
      const request = { gameId, heartbeat: `${HEARTBEAT_S}s`, presence: !polling };
      const afterVersion = afresh ? undefined : watcher.version();
      for await (const message of service.stream(
        "WatchGame",
        { ...request, afterVersion },
        signal,
      )) {
        alive();
        watcher.heard(message, afresh);
        [failures, afresh] = [0, false];
        if (polling) break;
      }
    } catch (error) {
      if (stop.aborted) return;
      const { reason, retryable } = /** @type {ServiceError} */ (error);
      if (reason === "VERSION_AHEAD") afresh = true;
      else if (!retryable && reason !== "INTERNAL") throw error;
      if (attempt.signal.reason === CROWDED) continue;
      watcher.lost();
    } finally {
      attempt.abort();
    }
    await pause(polling && document.hidden ? POLL_MS : backoff(failures++), stop);
  }
}

/**
 * Aborts an attempt that has gone silent, or whose tab has been hidden behind too many others.
 * @param {AbortController} attempt
 * @param {AbortSignal} signal Aborts when the attempt is over.
 * @param {boolean} polling
 * @returns {() => void} To be called at each message.
 */
function guard(attempt, signal, polling) {
  // Timers and performance.now() stand still while a device sleeps. The date does not.
  let heardAt = Date.now();
  const check = () => Date.now() - heardAt > SILENCE_MS && attempt.abort();
  const timer = setInterval(check, 500);
  signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("offline", () => attempt.abort(), { signal });
  addEventListener("pagehide", () => attempt.abort(), { signal });
  const onVisibility = async () => {
    check();
    if (document.hidden && !polling && !(await takeHiddenWatch(signal))) attempt.abort(CROWDED);
  };
  document.addEventListener("visibilitychange", onVisibility, { signal });
  return () => {
    heardAt = Date.now();
  };
}

/**
 * Whether this hidden tab may keep a watch open, until it is shown or `signal` aborts.
 * @param {AbortSignal} signal
 */
async function takeHiddenWatch(signal) {
  for (let index = 0; index < HIDDEN_WATCHES; index++) {
    const taken = await new Promise((answer) => {
      const hold = (/** @type {Lock | null} */ lock) => {
        answer(!!lock);
        return lock && document.hidden && until(signal, document, "visibilitychange");
      };
      return navigator.locks
        ? navigator.locks
            .request(`dicehall-watch-${index}`, { ifAvailable: true }, hold)
            .catch(answer)
        : answer(true); // A page that is not secure has no locks to count with.
    });
    if (taken) return true;
  }
  return false;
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
  const signal = AbortSignal.any([stop, over.signal]);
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
