// Timeouts, without the `AbortSignal` methods that older phones lack.

/** @param {number} ms */
export function timeoutSignal(ms) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), ms);
  return timeout.signal;
}

/** @param {...AbortSignal} signals */
export function anySignal(...signals) {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) any.abort();
    signal.addEventListener("abort", () => any.abort(), { signal: any.signal });
  }
  return any.signal;
}

/** @type {<Result>(promise: Promise<Result>, ms: number) => Promise<Result>} */
export const inTime = (promise, ms) =>
  new Promise((resolve, reject) => {
    promise.then(resolve, reject);
    setTimeout(() => reject(new Error("it took too long")), ms);
  });
