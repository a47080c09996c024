// The entry point for browsers, and for anything else that has `fetch`.

import type { DescMethod } from "@bufbuild/protobuf";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { NotSent, type Request, Socket } from "./socket.js";

const SOCKET_CALLS = new Set(["createGame", "getGame", "act", "watchGame"]);
const PLAIN_MS = 60_000; // How long to do without sockets, if none has ever opened.

/**
 * Calls the service's HTTP port. `address` is its URL, such as "https://games.example.com", or in
 * a page a path on the same origin, such as "/".
 */
export function createTransport(address: string): Transport {
  const url = baseUrl(address);
  // Binary, because reading JSON fails on a field that only a newer service knows.
  const http = createConnectTransport({ baseUrl: url, useBinaryFormat: true });
  const socketFor = sockets(url);

  /** Nothing if the call was not sent, and must go as a plain one. */
  async function overSocket(
    method: DescMethod,
    signal: AbortSignal | undefined,
    timeoutMs: number | undefined,
    headers: HeadersInit | undefined,
    value: unknown,
  ) {
    const socket = SOCKET_CALLS.has(method.localName) && socketFor(new Headers(headers));
    if (!socket) return undefined;
    const rest = socket.call({ case: method.localName, value } as Request, signal, timeoutMs);
    try {
      const { value: first } = await rest.next();
      const reply = { service: method.parent, header: new Headers(), trailer: new Headers() };
      return { reply, first, rest };
    } catch (error) {
      if (error instanceof NotSent) return undefined;
      throw error;
    }
  }

  return {
    async unary(method, signal, timeoutMs, headers, input, context) {
      const left = timeLeft(timeoutMs);
      const call = await overSocket(method, signal, timeoutMs, headers, input);
      if (!call) return http.unary(method, signal, left(), headers, input, context);
      return { ...call.reply, method, stream: false, message: call.first as never };
    },

    async stream(method, signal, timeoutMs, headers, inputs, context) {
      if (method.methodKind !== "server_streaming") {
        throw new ConnectError(`${method.name} needs gRPC`, Code.Unimplemented);
      }
      const left = timeLeft(timeoutMs);
      const { value: input } = await inputs[Symbol.asyncIterator]().next();
      const call = await overSocket(method, signal, timeoutMs, headers, input);
      if (!call) return http.stream(method, signal, left(), headers, chain(input), context);
      const message = chain(call.first, call.rest) as AsyncIterable<never>;
      return { ...call.reply, method, stream: true, message };
    },
  };
}

/** Gives each credential's socket, or nothing where a socket cannot serve. */
function sockets(url: string): (headers: Headers) => Socket | undefined {
  const open = new Map<string, Socket>();
  let hasWorked = false;
  let plainUntil = 0;
  return (headers) => {
    const token = /^(?:Bearer (\S+))?$/i.exec(headers.get("authorization") ?? "");
    headers.delete("authorization");
    let hasOtherHeaders = false;
    headers.forEach(() => {
      hasOtherHeaders = true;
    });
    if (!token || hasOtherHeaders || performance.now() < plainUntil) return undefined;
    const [, credential = ""] = token;
    if (open.has(credential)) return open.get(credential);

    const gameId = /^dh1\.([\w-]+)\./.exec(credential)?.[1];
    const address = `${url.replace(/^http/, "ws").replace(/\/$/, "")}/socket`;
    try {
      const socket = new Socket(gameId ? `${address}?game=${gameId}` : address, credential, () => {
        if (open.get(credential) === socket) open.delete(credential);
        hasWorked ||= socket.hasOpened;
        if (!hasWorked) plainUntil = performance.now() + PLAIN_MS;
      });
      open.set(credential, socket);
      return socket;
    } catch {
      return undefined; // The runtime has no WebSocket, or the page may not use one.
    }
  };
}

function timeLeft(timeoutMs: number | undefined): () => number | undefined {
  const started = performance.now();
  return () =>
    timeoutMs && timeoutMs > 0
      ? Math.max(1, Math.ceil(timeoutMs - (performance.now() - started)))
      : undefined;
}

async function* chain<T>(first: T, rest: AsyncIterable<T> | T[] = []) {
  yield first;
  yield* rest;
}

function baseUrl(address: string): string {
  try {
    // Without the pattern, a bare host and port would pass for a path.
    if (/^(https?:\/\/|\/)[^?#]*$/i.test(address)) {
      const { origin, pathname } = new URL(address, globalThis.location?.href);
      return origin + pathname;
    }
  } catch {
    // It is refused below, in better words.
  }
  const given = JSON.stringify(address);
  throw new TypeError(`address must be a URL, such as http://localhost:8080, not ${given}`);
}
