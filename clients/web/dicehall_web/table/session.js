// One token's part in a game: what it knows, and what it sends. It draws nothing.

/** @import { ActionJson, ActRequestJson, GameEventJson, GameJson, SignalJson, WatchGameResponseJson } from "dicehall/v1" */
/** @import { Calls } from "../shared/calls.js" */
/** @import { ServiceError } from "../shared/rpc.js" */
/** @import { Holder } from "./holder.js" */

import { kindOf } from "../games/index.js";
import { rememberCommitment, rememberRoll } from "../shared/memory.js";
import { randomText, Service } from "../shared/rpc.js";
import { hasPerson, isWaiting } from "../shared/seats.js";
import { anySignal, timeoutSignal } from "../shared/signals.js";
import { Connection } from "./connection.js";
import { seatToPlay } from "./holder.js";
import { ANSWER_MS, backoff, pause, watch } from "./watch.js";

const LOG_LENGTH = 24;
const LAST_MOMENT_MS = 1500;
const AFTER_THE_END_MS = 300_000; // As long as the service keeps a watch open for signals.

/**
 * @typedef {object} Listener
 * @property {(game: GameJson) => Promise<void>} prepare Loads what is needed to show the first game.
 * @property {(game: GameJson, events: GameEventJson[]) => void} moved The board has changed. With
 *   no events, it is to be drawn at once.
 * @property {(game: GameJson, events: GameEventJson[]) => void} updated The service has news.
 * @property {(signal: SignalJson) => void} signalled
 * @property {() => void} changed Anything else has.
 * @property {(error: ServiceError) => void} refused An action was not played.
 * @property {(error: ServiceError) => void} unreached No game has come yet. It goes on trying.
 * @property {(error: ServiceError) => void} failed The session is over.
 */

export class Session {
  /** @type {GameJson | undefined} As the service has stored it. */
  game;
  /** @type {GameEventJson[]} The latest events. */
  log = [];
  /** @type {number[] | undefined} */
  online;
  /** @type {{actions: ActionJson[], events: GameEventJson[], game: GameJson}[]} One for each move not yet sent. */
  drafts = [];
  /** The player has asked for the seat back, and the bot must roll first. */
  returning = false;
  /** The watch goes on, so signals can be heard. */
  isListening = true;

  #connection;
  #gameId;
  #listener;
  #stop = new AbortController();
  #clockOffset = 0;
  #watchLost = false;
  #stalledCalls = 0;
  /** @type {Set<number | undefined>} The seats that have said that they are here. */
  #arrived = new Set();
  /** @type {number | undefined} The version that an unanswered action is for. */
  #actingAt;
  /** @type {number | undefined} The version of an answered action, until the watch speaks. */
  #playedAt;

  /**
   * @param {string} address
   * @param {string} token
   * @param {Holder} holder
   * @param {Listener} listener
   */
  constructor(address, token, holder, listener) {
    const { gameId, seat } = holder;
    this.#connection = new Connection(address, holder.token, gameId);
    this.#gameId = gameId;
    this.#listener = listener;
    this.address = address;
    this.token = token;
    this.holder = holder;
    this.seat = seat;
    this.#follow();
  }

  /** Several people take turns on this device, and `seat` follows the turn. */
  get isShared() {
    return this.holder.tokens.size > 1;
  }

  /** The seat that is "you". A shared device has none. */
  get viewer() {
    return this.isShared ? undefined : this.seat;
  }

  /** The game with the moves that are not sent yet. */
  get shown() {
    return this.drafts.at(-1)?.game ?? this.game;
  }

  get reconnecting() {
    return this.#stalledCalls > 0 || (this.#watchLost && !this.game?.state?.outcome);
  }

  get busy() {
    return [this.#actingAt, this.#playedAt].includes(versionOf(this.game));
  }

  /** By the service's clock. */
  get now() {
    return Date.now() + this.#clockOffset;
  }

  get isClosed() {
    return this.#stop.signal.aborted;
  }

  close() {
    this.#stop.abort();
  }

  /**
   * A second tap, or a tap on a board that has since changed, plays nothing.
   * @param {ActionJson} action
   * @param {number} version Of the board that it was chosen on.
   */
  async play(action, version) {
    if (this.busy || version !== versionOf(this.shown)) return;
    if (action.roll) await this.#roll(version);
    else if (this.game && kindOf(this.game).draftsMoves) await this.#draft(action);
    else await this.#turn({ actions: [action] });
  }

  undo() {
    if (this.busy || !this.drafts.pop() || !this.shown) return;
    this.#listener.moved(this.shown, []);
    this.#listener.changed();
  }

  async send() {
    const draft = this.drafts.at(-1);
    if (draft && !this.busy) await this.#turn({ actions: draft.actions });
  }

  /** Moves that are still unsent when the clock runs out would be lost. */
  sendIfLate() {
    if (Date.parse(this.game?.state?.turnDeadline ?? "") - this.now < LAST_MOMENT_MS) this.send();
  }

  async resign(seat = this.seat) {
    await this.#act({ actions: [{ resign: {} }] }, false, seat);
  }

  /** Says that the player is here, unless they have left on purpose. */
  async arrive() {
    const seat = this.seat === undefined ? undefined : this.game?.seats?.[this.seat];
    if (!seat || !isWaiting(this.game) || this.#arrived.has(this.seat)) return;
    if (!hasPerson(seat) || seat.ready || seat.leftReason) return;
    this.#arrived.add(this.seat);
    await this.ready();
  }

  async ready() {
    await this.#act({ actions: [{ ready: {} }] });
  }

  /** It names the version, so that it cannot resign a game that has started meanwhile. */
  async leave() {
    await this.#act({ actions: [{ resign: {} }], expectedVersion: versionOf(this.game) });
  }

  async start() {
    await this.call("StartGame", {});
  }

  /**
   * It is tried once, since an emote that comes late or twice is worse than none.
   * @param {string} code
   */
  async signal(code) {
    await this.#connection.service
      .call("SendSignal", { gameId: this.#gameId, code }, timeoutSignal(ANSWER_MS))
      .catch((error) => this.#listener.refused(error));
  }

  /**
   * Makes a call that is safe to repeat. It gives nothing if the service refuses.
   * @template {"JoinGame" | "StartGame" | "Rematch"} Method
   * @param {Method} method
   * @param {Calls[Method][0]} fields
   */
  call(method, fields, token = this.holder.token) {
    const service = new Service(this.address, token);
    const request = { gameId: this.#gameId, ...fields };
    return this.#repeat((signal) => service.call(method, request, signal));
  }

  async takeSeatBack() {
    this.returning = true;
    this.#listener.changed();
    await this.#act({ actions: [{ takeSeatBack: {} }] }, true);
  }

  async #follow() {
    const ended = new AbortController();
    /** @type {(message: WatchGameResponseJson, afresh: boolean) => void} */
    const hear = ({ game, events, presence, signal }, afresh) => {
      if (signal) return this.#listener.signalled(signal);
      if (presence) this.online = presence.onlineSeats ?? [];
      if (presence && this.isShared)
        this.online?.push(...[...this.holder.tokens.keys()].map(Number));
      [this.#watchLost, this.#playedAt] = [false, undefined];
      if (game) this.#accept(game, events, afresh);
      else this.#listener.changed();
      if (game?.state?.outcome) setTimeout(() => ended.abort(), AFTER_THE_END_MS);
    };
    /** @type {Parameters<typeof hear>[]} What comes while the game's scripts load. */
    const held = [];
    const release = () => {
      for (const each of held.splice(0)) if (!this.isClosed) hear(...each);
    };
    /** @type {import("./watch.js").Watcher} */
    const watcher = {
      version: () => versionOf(this.game),
      heard: (message, afresh) => {
        if (message.serverTime) this.#clockOffset = Date.parse(message.serverTime) - Date.now();
        if (held.length) held.push([message, afresh]);
        else if (this.game || !message.game) hear(message, afresh);
        else {
          held.push([message, afresh]);
          this.#listener
            .prepare(message.game)
            .then(release)
            .catch((error) => this.#fail(error));
        }
      },
      lost: (error) => {
        [this.#watchLost, this.online] = [true, undefined];
        if (!this.game && !held.length) this.#listener.unreached(error);
        this.#listener.changed();
      },
    };
    const stop = anySignal(this.#stop.signal, ended.signal);
    await watch(this.#connection, this.#gameId, watcher, stop).catch((error) => {
      if (!this.game?.state?.outcome) this.#fail(error); // A result stays when its game is removed.
    });
    this.isListening = false;
  }

  /**
   * @param {GameJson} game
   * @param {GameEventJson[]} events
   */
  #accept(game, events = [], afresh = false) {
    const [known, version] = [versionOf(this.game), versionOf(game)];
    if (version < known && !afresh) return;
    const fresh = events.filter((event) => (event.version ?? 0) > known);
    const wasDraft = this.drafts.length > 0;
    const isNew = afresh || timeless(game) !== timeless(this.game);
    if (!isNew && JSON.stringify(game) === JSON.stringify(this.game))
      return this.#listener.changed();

    this.game = game;
    const unbroken = !afresh && fresh.length === version - known;
    this.log = unbroken ? [...this.log, ...fresh].slice(-LOG_LENGTH) : [];
    if (!unbroken) this.#readLog(version);
    if (game.uid && game.fairness?.commitment)
      rememberCommitment(game.uid, game.fairness.commitment);
    if (isNew) {
      const sent = wasDraft && timeless(game) === timeless(this.shown);
      this.drafts = [];
      if (!sent) this.#listener.moved(game, unbroken && !wasDraft ? fresh : []);
      this.returning &&= !!game.seats?.[this.seat ?? 0]?.bot && !game.state?.outcome;
      if (this.returning && fresh.some((event) => event.seat === this.seat)) this.takeSeatBack();
    }
    if (this.isShared && !this.returning) this.seat = seatToPlay(game, this.holder, this.seat);
    this.#listener.changed();
    this.#listener.updated(game, fresh);
  }

  /**
   * Fetches what led up to a board that came without its events. The game goes on without it.
   * @param {number} version
   */
  async #readLog(version) {
    const pageSize = Math.min(version, LOG_LENGTH);
    if (!pageSize) return;
    const request = { gameId: this.#gameId, afterVersion: version - pageSize, pageSize };
    const reply = await this.#connection.service
      .call("ListEvents", request, this.#stop.signal)
      .catch(() => {});
    if (!reply?.events) return;
    // The log has begun again if there was another gap meanwhile.
    if ((this.log[0]?.version ?? versionOf(this.game) + 1) !== version + 1) return;
    this.log = [...reply.events, ...this.log].slice(-LOG_LENGTH);
    this.#listener.changed();
  }

  /** @param {number} version */
  async #roll(version) {
    const entropy = randomText();
    const reply = await this.#turn({ actions: [{ roll: { entropy } }] });
    if (reply && this.game?.uid) rememberRoll(this.game.uid, version + 1, entropy);
  }

  /** @param {ActionJson} action */
  async #draft(action) {
    const [base, before] = [versionOf(this.game), this.drafts.at(-1)?.events ?? []];
    // The earlier events include any moves that the service added as forced.
    const actions = [...before.flatMap((event) => event.action ?? []), action];
    const { game, events = [] } = (await this.#turn({ actions, validateOnly: true })) ?? {};
    if (!game || base !== versionOf(this.game)) return;
    this.drafts.push({ actions, events, game });
    this.#listener.moved(game, events.slice(before.length));
    this.#listener.changed();
  }

  /**
   * Acts on the present version only.
   * @param {ActRequestJson} request
   */
  async #turn(request) {
    const expectedVersion = versionOf(this.game);
    this.#actingAt = expectedVersion;
    this.#listener.changed();
    const reply = await this.#act({ ...request, expectedVersion });
    if (this.#stop.signal.aborted) return reply;
    if (this.#actingAt === expectedVersion) this.#actingAt = undefined;
    if (reply && !request.validateOnly) this.#playedAt = expectedVersion;
    if (!reply && this.game && expectedVersion === versionOf(this.game)) {
      this.drafts = [];
      this.#listener.moved(this.game, []);
    }
    if (!reply || !request.validateOnly) this.#listener.changed();
    return reply;
  }

  /**
   * @param {ActRequestJson} fields
   * @param {boolean} mayBeEarly NOT_ALLOWED is no news to the player.
   */
  #act(fields, mayBeEarly = false, seat = this.seat) {
    const request = {
      ...fields,
      gameId: this.#gameId,
      uid: this.game?.uid,
      requestId: randomText(),
      brief: !fields.validateOnly, // The watch brings the result.
    };
    const token = this.holder.tokens.get(seat);
    return this.#repeat((signal) => this.#connection.act(request, signal, token), mayBeEarly);
  }

  /**
   * Repeats the very same request until the service answers, so that it takes effect once.
   * @template Reply
   * @param {(signal: AbortSignal) => Promise<Reply>} send
   */
  async #repeat(send, mayBeEarly = false) {
    const stop = this.#stop.signal;
    for (let failures = 0; !stop.aborted; failures++) {
      const signal = anySignal(stop, timeoutSignal(ANSWER_MS));
      /** @type {ServiceError | undefined} */
      let error;
      const reply = await send(signal).catch((caught) => {
        error = caught;
      });
      if (stop.aborted) return;
      if (error?.retryable) {
        if (!failures) this.#stalledCalls++;
        this.#listener.changed();
        await pause(backoff(failures), stop);
        continue;
      }
      if (failures) this.#stalledCalls--;
      if (error?.reason === "BAD_CREDENTIALS") this.#fail(error);
      else if (error && !(mayBeEarly && error.reason === "NOT_ALLOWED"))
        this.#listener.refused(error);
      if (failures && !stop.aborted) this.#listener.changed();
      return reply || undefined;
    }
  }

  /** @param {ServiceError} error */
  #fail(error) {
    if (this.#stop.signal.aborted) return;
    this.close();
    this.#listener.failed(error);
  }
}

/** @param {{state?: {version?: number}} | undefined} game */
export const versionOf = (game) => game?.state?.version ?? 0;

/**
 * For comparing two states, whose deadlines can move without an event.
 * @param {GameJson | undefined} game
 */
function timeless(game) {
  const { turnDeadline, endDeadline, startDeadline, ...rest } = game?.state ?? {};
  return JSON.stringify(rest);
}
