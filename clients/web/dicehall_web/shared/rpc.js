// Calls the service in the Connect protocol, as JSON over `fetch`.

/** @import { PlainKey } from "../locales/types.js" */
/** @import { Calls } from "./calls.js" */

import { timeoutSignal } from "./signals.js";

const FRAME_HEADER = 5;
const END_OF_STREAM = 2;
const PROBE_MS = 4000;

/** @type {Record<string, PlainKey>} What a player is told of each failure that may pass. */
export const PASSING = {
  UNREACHABLE: "error.unreachable",
  OVERLOADED: "error.unreachable",
  STORE_UNAVAILABLE: "error.unreachable",
  SHUTTING_DOWN: "error.unreachable",
  ORIGIN_NOT_LISTED: "error.origin",
};

export class ServiceError extends Error {
  /**
   * @param {string} reason Such as NOT_YOUR_TURN, or UNREACHABLE if the service did not answer.
   * @param {string} code Connect's, such as failed_precondition. Empty over a socket.
   * @param {string} message
   */
  constructor(reason, code, message) {
    super(message);
    this.reason = reason;
    this.code = code;
  }

  /** Whether the same request may work after a pause. */
  get retryable() {
    return this.reason in PASSING;
  }
}

/** Every failure, an abort included, is a ServiceError. */
export class Service {
  #address;
  #token;

  /**
   * @param {string | URL} address
   * @param {string} [token]
   */
  constructor(address, token) {
    this.#address = String(address).replace(/\/$/, "");
    this.#token = token;
  }

  /**
   * @template {keyof Calls} Method
   * @param {Method} method
   * @param {Calls[Method][0]} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Calls[Method][1]>}
   */
  async call(method, request, signal) {
    try {
      return await (await this.#post(method, "json", JSON.stringify(request), signal)).json();
    } catch (error) {
      throw asServiceError(error);
    }
  }

  /**
   * @template {keyof Calls} Method
   * @param {Method} method
   * @param {Calls[Method][0]} request
   * @param {AbortSignal} [signal]
   * @returns {AsyncGenerator<Calls[Method][1], void>}
   */
  async *stream(method, request, signal) {
    try {
      const response = await this.#post(method, "connect+json", frame(request), signal);
      for await (const [flags, message] of frames(response)) {
        if (!(flags & END_OF_STREAM)) yield message;
        else if (!message.error) return;
        else {
          const reason = message.metadata?.["dicehall-reason"]?.[0];
          throw refusal(reason ?? response.headers.get("dicehall-reason"), message.error);
        }
      }
      throw refusal(null, { message: "the stream was cut short" });
    } catch (error) {
      throw asServiceError(error);
    }
  }

  /**
   * @param {string} method
   * @param {string} type
   * @param {BodyInit} body
   * @param {AbortSignal | null} signal
   */
  async #post(method, type, body, signal = null) {
    const headers = new Headers({ "content-type": `application/${type}` });
    if (this.#token) headers.set("authorization", `Bearer ${this.#token}`);
    const url = `${this.#address}/dicehall.v1.GameService/${method}`;
    // A move goes out even if its page is being closed.
    const options = { method: "POST", headers, body, signal, keepalive: method === "Act" };
    const response = await fetch(url, { ...options, referrerPolicy: "no-referrer" }).catch(
      async (error) => {
        if (signal?.aborted || !(await this.#refusesOrigin(url))) throw error;
        const message = `the service's --cors-origins does not list ${location.origin}`;
        throw new ServiceError("ORIGIN_NOT_LISTED", "permission_denied", message);
      },
    );
    if (response.ok) return response;
    const error = await response.json().catch(() => ({ message: `HTTP ${response.status}` }));
    throw refusal(response.headers.get("dicehall-reason"), error);
  }

  /**
   * A browser does not say why a call failed. But a service that is up lets any page read its
   * scripts, and only a listed one read anything else.
   * @param {string} url Of the call.
   */
  async #refusesOrigin(url) {
    const signal = timeoutSignal(PROBE_MS);
    const read = (/** @type {string} */ url) =>
      fetch(url, { signal, cache: "no-store", referrerPolicy: "no-referrer" }).catch(() => {});
    const script = await read(`${this.#address}/web/board.js`);
    return !!script?.ok && script.type === "cors" && !(await read(url)) && !signal.aborted;
  }
}

/**
 * A spectator has no `seat`, and nor has the holder of an invitation.
 * @param {string} text
 * @returns {{gameId: string, seat: number | undefined, isInvite: boolean} | undefined}
 */
export function parseToken(text) {
  const [, gameId, seat, kind] = /^dh1\.([\w-]{1,64})\.(?:(\d)|([si]))\.[\w-]+$/.exec(text) ?? [];
  if (!gameId) return undefined;
  return { gameId, seat: kind ? undefined : Number(seat), isInvite: kind === "i" };
}

/** 128 random bits in hex, for a request's id or a roll's entropy. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * An answer with no reason came from something in between, such as a proxy.
 * @param {string | null} reason
 * @param {{code?: string, message?: string}} error
 */
function refusal(reason, { code = "unavailable", message = code }) {
  return new ServiceError(reason ?? "UNREACHABLE", code, message);
}

/** @param {unknown} error */
function asServiceError(error) {
  if (error instanceof ServiceError) return error;
  return refusal(null, { message: "the service does not answer" });
}

/** @param {object} message */
function frame(message) {
  const bytes = new TextEncoder().encode(" ".repeat(FRAME_HEADER) + JSON.stringify(message));
  bytes[0] = 0;
  new DataView(bytes.buffer).setUint32(1, bytes.length - FRAME_HEADER);
  return bytes;
}

/**
 * @param {Response} response
 * @returns {AsyncGenerator<[number, any], void>} Each frame's flags and JSON.
 */
async function* frames(response) {
  const reader = response.body?.getReader();
  if (!reader) return;
  let held = new Uint8Array();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const joined = new Uint8Array(held.length + read.value.length);
      joined.set(held);
      joined.set(read.value, held.length);
      held = joined;
      while (held.length >= FRAME_HEADER) {
        const header = new DataView(held.buffer, held.byteOffset);
        const end = FRAME_HEADER + header.getUint32(1);
        if (held.length < end) break;
        const text = new TextDecoder().decode(held.subarray(FRAME_HEADER, end));
        yield [header.getUint8(0), JSON.parse(text)];
        held = held.subarray(end);
      }
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
