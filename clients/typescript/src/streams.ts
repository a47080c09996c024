// Streams that outlive their connections.

import { create } from "@bufbuild/protobuf";
import { DurationSchema, durationMs } from "@bufbuild/protobuf/wkt";
import { type Client, Code } from "@connectrpc/connect";
import { DicehallError } from "./error.js";
import { Retries } from "./retry.js";
import { toDicehallError, Unanswered } from "./status.js";
import * as v1 from "./v1/index.js";

type Calls = Client<typeof v1.GameService>;

const DEFAULT_HEARTBEAT = create(DurationSchema, { seconds: 10n });
const FEED_HEARTBEAT_MS = 10_000; // An idle feed repeats its cursor at least this often.

function deadlinesOf({ game }: v1.WatchGameResponse): string {
  const times = [game?.state?.startDeadline, game?.state?.turnDeadline, game?.state?.endDeadline];
  return times.map((time) => `${time?.seconds}.${time?.nanos}`).join();
}

export async function* watch(
  calls: Calls,
  request: v1.WatchGameRequest,
  timeoutMs: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<v1.WatchGameResponse, void> {
  const open = (attempt: AbortSignal) => calls.watchGame(request, { signal: attempt });
  request.compact = false; // Every update has the whole game.
  request.heartbeat ??= DEFAULT_HEARTBEAT;
  const heartbeatMs = durationMs(request.heartbeat);
  let uid: string | undefined;
  let online: string | undefined;
  let deadlines: string | undefined;
  let nextGameId = "";
  let finished = false;
  try {
    for await (const reply of reopening(open, timeoutMs, heartbeatMs, signal, () => finished)) {
      if (uid && reply.game) checkUid(reply.game, uid);
      const before = online;
      online = reply.presence?.onlineSeats.join() ?? before;
      const later = online !== undefined && deadlinesOf(reply) !== deadlines;
      const isNews = reply.events.length > 0 || later || reply.game?.nextGameId !== nextGameId;
      if (!reply.game || (uid && !isNews)) {
        // A heartbeat, a signal, a presence message, or the opening message of a resumed stream.
        if (reply.signal || online !== before) yield { ...reply, game: undefined };
        continue;
      }
      ({ uid, nextGameId } = reply.game);
      deadlines = deadlinesOf(reply);
      request.afterVersion = reply.game.state?.version;
      finished = reply.game.state?.status === v1.GameStatus.FINISHED;
      yield reply;
      if (finished && !request.signals) return;
    }
  } catch (error) {
    if (uid && error instanceof DicehallError && error.reason === v1.ErrorReason.VERSION_AHEAD) {
      // A younger game may have taken the id.
      checkUid((await calls.getGame({ gameId: request.gameId }, { signal })).game, uid);
    }
    throw error;
  }
}

export async function* feed(
  calls: Calls,
  request: v1.WatchFeedRequest,
  timeoutMs: number,
  signal: AbortSignal | undefined,
): AsyncGenerator<v1.WatchFeedResponse, void> {
  const open = (attempt: AbortSignal) => calls.watchFeed(request, { signal: attempt });
  for await (const reply of reopening(open, timeoutMs, FEED_HEARTBEAT_MS, signal)) {
    request.start = { case: "cursor", value: reply.cursor };
    request.feedId = reply.feedId;
    reply.cursor += `.${reply.feedId}`;
    yield reply;
  }
}

/**
 * One stream's messages after another's. Only the very first must come within the timeout.
 * A stream is replaced when it breaks, goes silent, or ends before `mayEnd` allows.
 */
async function* reopening<T>(
  open: (attempt: AbortSignal) => AsyncIterable<T>,
  timeoutMs: number,
  heartbeatMs: number,
  signal: AbortSignal | undefined,
  mayEnd = () => false,
): AsyncGenerator<T, void> {
  let retries = new Retries(timeoutMs);
  for (;;) {
    const attempt = new AbortController();
    const cancel = () => attempt.abort();
    let watchdog = setTimeout(cancel, retries.attemptMs());
    signal?.addEventListener("abort", cancel);
    let failure: unknown;
    try {
      signal?.throwIfAborted();
      for await (const message of open(attempt.signal)) {
        clearTimeout(watchdog);
        retries = new Retries(timeoutMs, { endless: true });
        yield message;
        signal?.throwIfAborted();
        watchdog = setTimeout(cancel, 2.5 * heartbeatMs); // Two heartbeats have been missed.
      }
      if (mayEnd()) return;
      failure = new Unanswered("the stream ended early", Code.Unavailable);
    } catch (thrown) {
      const late = attempt.signal.aborted;
      failure = late ? new Unanswered("the operation timed out", Code.DeadlineExceeded) : thrown;
    } finally {
      clearTimeout(watchdog);
      signal?.removeEventListener("abort", cancel);
      cancel(); // Leaving the loop does not end a Connect stream.
    }
    await retries.pauseAfter(toDicehallError(failure, signal), signal);
  }
}

function checkUid(game: v1.Game | undefined, uid: string): void {
  if (game?.uid === uid) return;
  throw new DicehallError(`Game "${game?.id}" is gone, and another game now has its id`, {
    reason: v1.ErrorReason.GAME_NOT_FOUND,
    code: Code.NotFound,
  });
}
