// The entry point for browsers, and for anything else that has `fetch`.

import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";

/**
 * Calls the service's HTTP port. `address` is its URL, such as "https://games.example.com", or in
 * a page a path on the same origin, such as "/".
 */
export function createTransport(address: string): Transport {
  // Binary, because reading JSON fails on a field that only a newer service knows.
  const http = createConnectTransport({ baseUrl: baseUrl(address), useBinaryFormat: true });
  return {
    unary: http.unary,
    stream: (method, ...rest) =>
      method.methodKind === "server_streaming"
        ? http.stream(method, ...rest)
        : Promise.reject(new ConnectError(`${method.name} needs gRPC`, Code.Unimplemented)),
  };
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
