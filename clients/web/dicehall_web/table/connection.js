// Carries a table's watch and its actions over one WebSocket, which is open while any call is.

/** @import * as v1 from "dicehall/v1" */

import { Service, ServiceError } from "../shared/rpc.js";

const ROUND_TRIPS_KEPT = 5;

/**
 * @typedef {object} Call
 * @property {string} message
 * @property {(reply: v1.MultiplexReplyJson) => void} heard
 */

/** It repeats nothing. Giving up on one call drops the socket, since that may be dead. */
export class Connection {
  /** @type {number[]} How long the latest answers took, in milliseconds. */
  roundTrips = [];

  #address;
  #url;
  #token;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, Call>} By tag. */
  #calls = new Map();
  #lastTag = 0;
  #hasOpened = false;
  /** No socket has ever opened, as behind a proxy that passes none, so plain calls stand in. */
  #plain = false;

  /**
   * @param {string} address
   * @param {string} token
   * @param {string} gameId Lets a proxy send a table's players to one replica.
   */
  constructor(address, token, gameId) {
    this.service = new Service(address, token);
    this.#address = address;
    this.#url = `${address.replace(/\/$/, "")}/socket?game=${gameId}`;
    this.#token = token;
  }

  /**
   * @param {v1.ActRequestJson} act
   * @param {AbortSignal} signal
   */
  async act(act, signal, token = this.#token) {
    const askedAt = performance.now();
    // A socket speaks for one token, so a shared device's other seats make plain calls.
    const reply =
      this.#plain || token !== this.#token
        ? await new Service(this.#address, token).call("Act", act, signal)
        : (await this.#call({ act }, signal)).act;
    this.#answered(askedAt);
    return reply ?? {};
  }

  /**
   * @param {v1.WatchGameRequestJson} watchGame
   * @param {(message: v1.WatchGameResponseJson) => void} heard
   * @param {AbortSignal} signal
   */
  async watch(watchGame, heard, signal) {
    try {
      if (!this.#plain) return void (await this.#call({ watchGame }, signal, heard));
    } catch (error) {
      if (!this.#plain || signal.aborted) throw error;
    }
    try {
      for await (const each of this.service.stream("WatchGame", watchGame, signal)) heard(each);
    } finally {
      this.#plain = false;
    }
  }

  /**
   * @param {v1.MultiplexCallJson} request
   * @param {AbortSignal} signal
   * @param {(message: v1.WatchGameResponseJson) => void} [updated]
   * @returns {Promise<v1.MultiplexReplyJson>} The last reply.
   */
  #call(request, signal, updated) {
    return new Promise((resolve, reject) => {
      const tag = ++this.#lastTag;
      const message = JSON.stringify({ token: this.#token, calls: [{ tag, ...request }] });
      const drop = () => this.#drop();
      /** @type {Call["heard"]} */
      const heard = (reply) => {
        if (reply.done) {
          signal.removeEventListener("abort", drop);
          this.#calls.delete(tag);
        }
        try {
          if (reply.watchGame) updated?.(reply.watchGame);
        } catch (error) {
          reject(error); // The table cannot show this game.
        }
        const { reason = "UNREACHABLE", message = reason } = reply.error ?? {};
        if (reply.error) reject(new ServiceError(reason, "", message));
        else if (reply.done) resolve(reply);
      };
      this.#calls.set(tag, { message, heard });
      signal.addEventListener("abort", drop);
      if (!this.#socket) this.#open();
      else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(message);
    });
  }

  /** @param {number} askedAt */
  #answered(askedAt) {
    this.roundTrips = [...this.roundTrips, performance.now() - askedAt].slice(-ROUND_TRIPS_KEPT);
  }

  #open() {
    try {
      this.#socket = new WebSocket(
        new URL(this.#url, document.baseURI).href.replace(/^http/, "ws"),
      );
    } catch {
      return this.#drop(); // The address is bad, or the page may not use it.
    }
    const socket = this.#socket;
    /** @type {number | undefined} */
    let askedAt;
    socket.onopen = () => {
      askedAt = performance.now();
      [this.#hasOpened, this.#plain] = [true, false];
      for (const { message } of this.#calls.values()) socket.send(message);
    };
    socket.onmessage = ({ data }) => {
      if (askedAt !== undefined) this.#answered(askedAt);
      askedAt = undefined;
      for (const reply of JSON.parse(data).replies ?? []) this.#calls.get(reply.tag)?.heard(reply);
      if (!this.#calls.size) this.#drop();
    };
    socket.onclose = socket.onerror = () => this.#drop();
  }

  #drop() {
    const socket = this.#socket;
    if (socket) socket.onopen = socket.onmessage = socket.onclose = socket.onerror = null;
    socket?.close();
    this.#socket = undefined;
    this.#plain = !this.#hasOpened;
    const error = { message: "the service does not answer" };
    for (const call of [...this.#calls.values()]) call.heard({ done: true, error });
  }
}
