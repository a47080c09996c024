// One credential's calls over one WebSocket. It repeats nothing.

import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import * as v1 from "./v1/index.js";

const LARGEST_MESSAGE = 2 ** 17 - 1;
const MOST_UNREAD = 1_024; // A WebSocket cannot be paused, so a watch this far behind is ended.
const IDLE_MS = 1_000; // An open socket keeps a Node process alive.

export type Request = MessageInitShape<typeof v1.MultiplexCallSchema>["request"];

/** The call was never sent, and a plain one may yet work. */
export class NotSent extends Error {}

interface Call {
  message: Uint8Array<ArrayBuffer>;
  heard(reply: v1.MultiplexReply): void;
  end(error: Error): void;
}

export class Socket {
  hasOpened = false;
  readonly #socket: WebSocket;
  readonly #token: string;
  readonly #retire: () => void;
  readonly #calls = new Map<number, Call>();
  #lastTag = 0;
  #messages = 0;
  #refusal: v1.CallError | undefined;
  #idle: ReturnType<typeof setTimeout> | undefined;

  /** `retire` is called, perhaps more than once, when new calls need a new socket. */
  constructor(url: string, token: string, retire: () => void) {
    this.#token = token;
    this.#retire = retire;
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      this.hasOpened = true;
      for (const { message } of this.#calls.values()) this.#socket.send(message);
    };
    this.#socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data));
    this.#socket.onclose = ({ reason }) => this.#close(reason);
    this.#socket.onerror = () => this.#close();
  }

  /** Each response to a call. */
  async *call(request: Request, signal: AbortSignal | undefined, timeoutMs: number | undefined) {
    const tag = ++this.#lastTag;
    const messagesBefore = this.#messages;
    const unread: v1.MultiplexReply[] = [];
    let failure: Error | undefined;
    let wake = () => {};

    const end = (error?: Error) => {
      failure ??= error;
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      this.#forget(tag);
      wake();
    };
    const giveUp = (why: string, code: Code) => {
      if (!this.#calls.has(tag)) return;
      if (this.#messages === messagesBefore) this.#retire(); // It may be dead.
      if (request?.case === "watchGame")
        this.#send(this.#encode(tag, { case: "unwatch", value: true }));
      end(new ConnectError(why, code));
    };
    const cancel = () => giveUp("the call was cancelled", Code.Canceled);
    const late = () => giveUp("the operation timed out", Code.DeadlineExceeded);
    const heard = (reply: v1.MultiplexReply) => {
      unread.push(reply);
      if (reply.done) end();
      else if (unread.length >= MOST_UNREAD) giveUp("too many unread updates", Code.Unavailable);
      wake();
    };

    const message = this.#encode(tag, request);
    const timer = timeoutMs && timeoutMs > 0 ? setTimeout(late, timeoutMs) : undefined;
    clearTimeout(this.#idle);
    this.#calls.set(tag, { message, heard, end });
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) cancel();
    else if (message.length > LARGEST_MESSAGE) end(new NotSent("the request is too large"));
    else this.#send(message);
    try {
      while (unread.length > 0 || this.#calls.has(tag)) {
        if (signal?.aborted) throw new ConnectError("the call was cancelled", Code.Canceled);
        const response = unread.shift()?.response;
        if (response?.case === "error") throw refused(response.value);
        if (response) yield response.value;
        else
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
      }
      if (failure) throw failure;
    } finally {
      cancel();
    }
  }

  #encode(tag: number, request: Request) {
    const message = create(v1.MultiplexRequestSchema, {
      token: this.#token,
      calls: [{ tag, request }],
    });
    return toBinary(v1.MultiplexRequestSchema, message);
  }

  #send(message: Uint8Array<ArrayBuffer>): void {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  #receive(bytes: Uint8Array): void {
    this.#messages++;
    let replies: v1.MultiplexReply[];
    try {
      ({ replies } = fromBinary(v1.MultiplexResponseSchema, bytes));
    } catch {
      this.#close();
      return;
    }
    for (const reply of replies) {
      if (reply.response.case === "error") this.#refusal = reply.response.value;
      this.#calls.get(reply.tag)?.heard(reply);
    }
  }

  #forget(tag: number): void {
    if (this.#calls.delete(tag) && this.#calls.size === 0) {
      this.#idle = setTimeout(() => this.#close(), IDLE_MS);
    }
  }

  /** When the service refuses the whole socket, it closes it with that refusal's `reason`. */
  #close(reason?: string): void {
    const socket = this.#socket;
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = null;
    socket.close();
    this.#retire();
    const refusal = this.#refusal?.reason === reason ? this.#refusal : undefined;
    let error = new NotSent("the socket did not open");
    if (refusal) error = refused(refusal);
    else if (this.hasOpened) error = new ConnectError("the socket closed", Code.Unavailable);
    for (const call of this.#calls.values()) call.end(error);
    clearTimeout(this.#idle);
  }
}

function refused(error: v1.CallError): ConnectError {
  return new ConnectError(
    error.message,
    error.code,
    { "dicehall-reason": error.reason },
    [],
    error,
  );
}
