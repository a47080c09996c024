// When to try again, and for how long.

import type { DicehallError } from "./error.js";
import { Foreign, isTransient, toDicehallError, Unanswered } from "./status.js";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1_000;
const SHARE_OF_TIMEOUT = 1 / 3; // Leaves time for other replicas when one hangs.

/**
 * The attempts at one call. With `endless`, the timeout bounds each attempt alone.
 * A `slow` call may spend it all on one.
 */
export class Retries {
  readonly #attemptMs: number;
  readonly #deadline: number;
  #pauseMs = FIRST_PAUSE_MS;
  #answer: DicehallError | undefined;

  constructor(timeoutMs: number, { endless = false, slow = false } = {}) {
    this.#attemptMs = slow ? timeoutMs : timeoutMs * SHARE_OF_TIMEOUT;
    this.#deadline = endless ? Infinity : performance.now() + timeoutMs;
  }

  /** Whole, as gRPC's header must be, and never 0, which Connect takes for no limit. */
  attemptMs(): number {
    return Math.max(1, Math.ceil(Math.min(this.#attemptMs, this.#deadline - performance.now())));
  }

  /** Waits until the next attempt is due. Throws if there is to be none. */
  async pauseAfter(error: DicehallError, signal: AbortSignal | undefined): Promise<void> {
    // A stream that has started has the right address, so a proxy's refusal will pass.
    const passing = this.#deadline === Infinity && error instanceof Foreign;
    if (!isTransient(error) && !passing) throw error;
    if (!(error instanceof Unanswered)) this.#answer = error;
    const pauseMs = (this.#pauseMs * (1 + Math.random())) / 2;
    this.#pauseMs = Math.min(this.#pauseMs * 2, LONGEST_PAUSE_MS);
    // What a replica said tells more than a last attempt that ran out of time.
    if (performance.now() + pauseMs >= this.#deadline) throw this.#answer ?? error;
    await sleep(pauseMs, signal);
    if (signal?.aborted) throw toDicehallError(error, signal);
  }
}

function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
    function wake() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    }
  });
}
