import type { MessageInitShape } from "@bufbuild/protobuf";
import * as connect from "@connectrpc/connect";
import { layer } from "./layer.js";
import { copy } from "./request.js";
import { feed, watch } from "./streams.js";
import * as v1 from "./v1/index.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface ClientOptions {
  /** An API key, or a game's token. */
  token?: string | undefined;
  /** The time for one call with all its retries. Unset: 10,000. */
  timeoutMs?: number | undefined;
}

export interface StreamOptions {
  signal?: AbortSignal | undefined;
}

/** Every call of `GameService`, and three conveniences. All of them fail with `DicehallError`. */
export interface Client extends connect.Client<typeof v1.GameService> {
  /** Acts for the seat on turn in `game`, and quotes its version: a stale click plays nothing. */
  play(
    game: v1.Game | undefined,
    ...actions: MessageInitShape<typeof v1.ActionSchema>[]
  ): Promise<v1.ActResponse>;

  /**
   * The game at once and after each change, to its end, with every event exactly once.
   * With `presence`, a change in who is online may come as a message with no `game`, and a
   * deadline that an outage has moved comes as a `game` with no events.
   * With `signals`, each comes as a message with no `game`. The watch then goes on for five minutes
   * after the game's end, and gives the game again when `nextGameId` is set.
   */
  watch(
    request: MessageInitShape<typeof v1.WatchGameRequestSchema>,
    options?: StreamOptions,
  ): AsyncGenerator<v1.WatchGameResponse, void>;

  /** All games' notices, without end. Deal with a reply's notices, and then store its cursor. */
  feed(
    request: MessageInitShape<typeof v1.WatchFeedRequestSchema>,
    options?: StreamOptions,
  ): AsyncGenerator<v1.WatchFeedResponse, void>;
}

/** A client over any Connect transport. `dicehall-client/node` and `/web` each make one. */
export function createClient(transport: connect.Transport, options: ClientOptions = {}): Client {
  const { token, timeoutMs = 10_000 } = options;
  if (token && !/^[!-~]+$/.test(token)) {
    throw new TypeError("token must be printable ASCII, with no space or line break");
  }
  if (!(timeoutMs > 0 && timeoutMs <= LONGEST_TIMER_MS)) {
    throw new RangeError(`timeoutMs must be from 1 to ${LONGEST_TIMER_MS}, not ${timeoutMs}`);
  }
  const calls = connect.createClient(v1.GameService, layer(transport, token, timeoutMs));
  return {
    ...calls,
    play: (game, ...actions) =>
      calls.act({
        gameId: game?.id,
        uid: game?.uid,
        expectedVersion: game?.state?.version ?? 0,
        actor: { case: "onTurn", value: true },
        actions,
      }),
    watch: (request, { signal } = {}) =>
      watch(calls, copy(v1.WatchGameRequestSchema, request), timeoutMs, signal),
    feed: (request, { signal } = {}) =>
      feed(calls, copy(v1.WatchFeedRequestSchema, request), timeoutMs, signal),
  };
}
