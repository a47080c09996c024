// Drops a dead HTTP/2 connection, so that the next attempt gets a new one.

import { type ClientHttp2Stream, constants, type Http2Session } from "node:http2";
import { Code, ConnectError } from "@connectrpc/connect";
import { Http2SessionManager } from "@connectrpc/connect-node";

const PING_TIMEOUT_MS = 5_000; // The service also allows no more than one ping in this time.

/**
 * Pings a connection after giving up a stream on it. Connect's own pings are not enough, because
 * closing the last stream stops their timers, even that of a ping on which new calls are waiting.
 */
export class CheckedSessions extends Http2SessionManager {
  readonly #checking = new WeakSet<Http2Session>();

  override async request(
    ...request: Parameters<Http2SessionManager["request"]>
  ): Promise<ClientHttp2Stream> {
    const stream = await super.request(...request);
    const { session } = stream;
    return stream.once("close", () => {
      if (session && stream.rstCode !== constants.NGHTTP2_NO_ERROR) this.#check(session);
    });
  }

  #check(session: Http2Session): void {
    if (session.closed || session.destroyed || this.#checking.has(session)) return;
    this.#checking.add(session);
    // Any byte is a sign of life, as the answer to the ping may be queued behind many messages.
    const { bytesRead } = session.socket;
    session.ping(() => {});
    const judge = () => {
      this.#checking.delete(session);
      if (session.destroyed || session.socket?.bytesRead !== bytesRead) return;
      session.once("error", () => {}); // Connect may have stopped listening.
      session.destroy(new ConnectError("the connection is silent", Code.Unavailable));
    };
    // If the process was busy, what has arrived meanwhile is read before an immediate runs.
    setTimeout(() => setImmediate(judge), PING_TIMEOUT_MS).unref();
  }
}
