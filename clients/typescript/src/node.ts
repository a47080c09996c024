// The entry point that needs Node.

import * as net from "node:net";
import * as tls from "node:tls";
import type { Transport } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { CheckedSessions } from "./sessions.js";

const HANDSHAKE_MS = 10_000;
// Node's default of 10 fails every call once about 15,000 streams are open. Nothing is reserved.
const SESSION_MEMORY_MB = 4_000;

export interface TransportOptions {
  /** Unset: plaintext. `{}` trusts Node's authorities; add `cert` and `key` for mutual TLS. */
  tls?: Pick<tls.ConnectionOptions, "ca" | "cert" | "key" | "servername"> | undefined;
}

/** gRPC over one connection, which is made when needed and does not keep an idle process alive. */
export function createTransport(
  address = "localhost:50051",
  options: TransportOptions = {},
): Transport {
  const baseUrl = `${options.tls ? "https" : "http"}://${address}`;
  const [, name, ipv6, port] = /^(?:([\w.-]+)|\[(.+)\]):(\d+)$/.exec(address) ?? [];
  const host = name ?? ipv6;
  if (!host || !URL.canParse(baseUrl)) {
    const given = JSON.stringify(address);
    throw new TypeError(`address must be a host and port, such as localhost:50051, not ${given}`);
  }
  const secure = options.tls && {
    servername: options.tls.servername ?? (net.isIP(host) ? undefined : host),
    secureContext: tls.createSecureContext(options.tls), // A bad key fails now, and just once.
    ALPNProtocols: ["h2"],
  };
  const sessionManager = new CheckedSessions(
    baseUrl,
    { pingIntervalMs: 20_000, pingTimeoutMs: 10_000 },
    {
      createConnection: () => dial(host, Number(port), secure),
      maxSessionMemory: SESSION_MEMORY_MB,
    },
  );
  return createGrpcTransport({ baseUrl, sessionManager });
}

// Connect puts no limit on a handshake, and every later attempt would wait behind one that hangs.
function dial(host: string, port: number, secure: tls.ConnectionOptions | undefined): net.Socket {
  const socket = secure ? tls.connect(port, host, secure) : net.connect(port, host);
  const giveUp = () => socket.destroy(new Error(`no connection within ${HANDSHAKE_MS} ms`));
  const timer = setTimeout(giveUp, HANDSHAKE_MS).unref();
  return socket.once(secure ? "secureConnect" : "connect", () => clearTimeout(timer));
}
