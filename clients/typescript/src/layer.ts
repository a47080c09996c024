// What every generated call passes through. It wraps the transport because a Connect interceptor
// can neither give each attempt its own deadline nor throw an error of its own type.

import { Code, type Transport } from "@connectrpc/connect";
import type { DicehallError } from "./error.js";
import { prepare } from "./request.js";
import { Retries } from "./retry.js";
import { isTransient, toDicehallError } from "./status.js";

const SLOW_CALLS = new Set(["ExportGame", "ImportGame", "SendSignal"]);
const NEVER_REPEATED = "SendSignal"; // It has no request id, so it could show twice.

export function layer(inner: Transport, token: string | undefined, defaultMs: number): Transport {
  function withToken(init: HeadersInit | undefined): Headers {
    const headers = new Headers(init);
    if (token && !headers.has("authorization")) headers.set("authorization", `Bearer ${token}`);
    return headers;
  }

  return {
    async unary(method, signal, timeoutMs, init, input, context) {
      const { request, requestId } = prepare(method.input, input);
      const headers = withToken(init);
      const slow = SLOW_CALLS.has(method.name);
      const retries = new Retries(timeoutMs && timeoutMs > 0 ? timeoutMs : defaultMs, { slow });
      let inDoubt = false;
      try {
        for (;;) {
          try {
            signal?.throwIfAborted();
            const attemptMs = retries.attemptMs();
            return await inner.unary(method, signal, attemptMs, headers, request, context);
          } catch (thrown) {
            const error = toDicehallError(thrown, signal);
            if (method.name === NEVER_REPEATED) throw error;
            inDoubt ||= isTransient(error) || error.code === Code.Internal || !!signal?.aborted;
            await retries.pauseAfter(error, signal);
          }
        }
      } catch (error) {
        // With the id, the caller can safely repeat a write whose fate is unknown.
        if (requestId && inDoubt) (error as DicehallError).metadata.request_id = requestId;
        throw error;
      }
    },

    async stream(method, signal, timeoutMs, init, input, context) {
      try {
        const reply = await inner.stream(
          method,
          signal,
          timeoutMs,
          withToken(init),
          input,
          context,
        );
        return { ...reply, message: received(reply.message, signal) };
      } catch (thrown) {
        throw toDicehallError(thrown, signal);
      }
    },
  };
}

async function* received<T>(messages: AsyncIterable<T>, signal: AbortSignal | undefined) {
  try {
    yield* messages;
  } catch (thrown) {
    throw toDicehallError(thrown, signal);
  }
}
