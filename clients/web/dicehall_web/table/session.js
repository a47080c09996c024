// One token's part in a game: what it knows, and what it sends. It draws nothing.

/** @import { ActionJson, ActRequestJson, GameEventJson, GameJson, SignalJson, WatchGameResponseJson } from "dicehall/v1" */
/** @import { Calls } from "../shared/calls.js" */
/** @import { ServiceError } from "../shared/rpc.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Holder } from "./holder.js" */

import { kindOf } from "../games/index.js";
import { rememberGame, rememberRoll } from "../shared/memory.js";
import { randomText, Service } from "../shared/rpc.js";
import { hasPerson, isWaiting } from "../shared/seats.js";
import { anySignal, timeoutSignal } from "../shared/signals.js";
import { Connection } from "./connection.js";
import { actionsOf, carryOver, draftOf, keepUnsent, positionOf, recallUnsent } from "./drafts.js";
import { hasCompany, seatToPlay } from "./holder.js";
import { ANSWER_MS, backoff, pause, watch } from "./watch.js";

const LOG_LENGTH = 24;
/** Unsent moves go this long before the deadline, and earlier by the slowest recent round trip. */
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
  /** @type {Draft[]} One for each move not yet sent. */
  drafts = [];
  /** @type {ActionJson | undefined} A further move, which has been chosen and is not shown yet. */
  next;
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
  /** @type {Set<number | undefined>} The seats that have been asked back from a bot. */
  #askedBack = new Set();
  #showsAllSeats = false;
  /** Counts the positions. Unlike the version, it stays when a seat only changes hands. */
  #position = 0;
  /** @type {number | undefined} The position that an unanswered action is for. */
  #actingAt;
  /** @type {number | undefined} The position of an answered action, until the watch speaks. */
  #playedAt;
  /** Aborts when the service next has news. */
  #news = new AbortController();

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
    const { signal } = this.#stop;
    document.addEventListener("visibilitychange", () => this.sendIfLate(), { signal });
    addEventListener("pagehide", () => this.#sendOnLeaving(), { signal });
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

  /** The player has asked for the seat back, and the bot must roll first. */
  get returning() {
    return this.#askedBack.has(this.seat);
  }

  get reconnecting() {
    return this.#stalledCalls > 0 || (this.#watchLost && !this.game?.state?.outcome);
  }

  get busy() {
    return [this.#actingAt, this.#playedAt].includes(this.#position);
  }

  /** The board does not yet show what the player last chose, so it should offer nothing more. */
  get isBehind() {
    return !!this.next || (this.busy && !this.drafts.length);
  }

  /** By the service's clock. */
  get now() {
    const { roundTrips } = this.#connection;
    // The service's time was half a round trip old when it came.
    return Date.now() + this.#clockOffset + (roundTrips.length && Math.min(...roundTrips) / 2);
  }

  get isClosed() {
    return this.#stop.signal.aborted;
  }

  close() {
    if (!this.isClosed) this.#sendOnLeaving();
    this.#stop.abort();
  }

  /**
   * A second tap, or a tap on a board that has since changed, plays nothing.
   * @param {ActionJson} action
   * @param {number} version Of the board that it was chosen on.
   */
  async play(action, version) {
    if (this.isBehind || !this.game || version !== versionOf(this.shown)) return;
    if (action.roll) await this.#roll();
    else if (!kindOf(this.game).draftsMoves) await this.#commit([action]);
    else {
      this.#setUnsent(this.drafts, action);
      this.#listener.changed();
      await this.#tryNext();
    }
  }

  undo() {
    if (this.busy || !this.game || !actionsOf(this).length) return;
    this.#setUnsent(this.next ? this.drafts : this.drafts.slice(0, -1));
    this.#listener.moved(this.shown ?? this.game, []);
    this.#listener.changed();
  }

  /** It does not wait for the preview of the last move. */
  async send() {
    const actions = actionsOf(this);
    if (actions.length && !this.busy) await this.#commit(actions);
  }

  /** Moves that are still unsent when the clock runs out would be lost. */
  sendIfLate() {
    if (this.#isLate) this.send();
  }

  /** A hidden page may not be woken again before the deadline. */
  get #isLate() {
    const left = Date.parse(this.game?.state?.turnDeadline ?? "") - this.now;
    const margin = LAST_MOMENT_MS + Math.max(0, ...this.#connection.roundTrips);
    return left < (document.hidden ? Infinity : margin);
  }

  /** The socket closes with the page, and a plain call does not. Its version keeps it from doubling. */
  #sendOnLeaving() {
    const [{ game }, actions] = [this, actionsOf(this)];
    if (!actions.length || !game?.state?.turnDeadline) return;
    const request = {
      gameId: this.#gameId,
      uid: game.uid,
      expectedVersion: versionOf(game),
      actions,
    };
    new Service(this.address, this.holder.tokens.get(this.seat))
      .call("Act", request)
      .catch(() => {});
  }

  async resign(seat = this.seat) {
    await this.#act({ actions: [{ resign: {} }] }, undefined, seat);
  }

  /** Says that the player is here, unless they have left on purpose. */
  async arrive() {
    const seat = this.seat === undefined ? undefined : this.game?.seats?.[this.seat];
    if (!seat || !isWaiting(this.game) || this.#arrived.has(this.seat)) return;
    if (!hasPerson(seat) || seat.ready || seat.leftReason) return;
    this.#arrived.add(this.seat);
    await this.ready();
  }

  async ready(seat = this.seat) {
    await this.#act({ actions: [{ ready: {} }] }, undefined, seat);
  }

  /** It names the version, so that it cannot resign a game that has started meanwhile. */
  async leave() {
    await this.#act({ actions: [{ resign: {} }], expectedVersion: versionOf(this.game) });
  }

  /** @param {number} host The seat that may. */
  async start(host) {
    await this.call("StartGame", {}, this.holder.tokens.get(host));
  }

  /**
   * It is tried once, since an emote that comes late or twice is worse than none.
   * @param {string} code
   */
  async signal(code) {
    await new Service(this.address, this.holder.tokens.get(this.seat))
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

  async takeSeatBack(seat = this.seat) {
    this.#askedBack.add(seat);
    this.#listener.changed();
    /** @type {Listener["refused"]} */
    const refused = (error) => {
      if (error.reason !== "NOT_ALLOWED") this.#listener.refused(error); // It may only be early.
    };
    await this.#act({ actions: [{ takeSeatBack: {} }] }, refused, seat);
  }

  /**
   * A seat is online while its own token watches, so each further seat of a shared device gets a
   * watch whose news nobody reads. That waits until there is someone elsewhere to see it.
   * @param {GameJson} game
   */
  #showAllSeats(game) {
    if (this.#showsAllSeats || game.state?.outcome || !hasCompany(game, this.holder)) return;
    this.#showsAllSeats = true;
    const deaf = { version: () => undefined, heard() {}, lost() {} };
    for (const token of [...this.holder.tokens.values()].slice(1)) {
      const connection = new Connection(this.address, token, this.#gameId);
      // A token that is refused here is refused at its next move too, and that is reported.
      watch(connection, this.#gameId, deaf, this.#stop.signal).catch(() => {});
    }
  }

  async #follow() {
    const ended = new AbortController();
    /** @type {(message: WatchGameResponseJson, afresh: boolean) => void} */
    const hear = ({ game, events, presence, signal }, afresh) => {
      if (signal) return this.#listener.signalled(signal);
      if (presence) this.online = presence.onlineSeats ?? [];
      if (presence && this.isShared)
        this.online?.push(...[...this.holder.tokens.keys()].map(Number));
      this.#watchLost = false;
      if (game) this.#accept(game, events, afresh);
      // The action that was answered is not there, as after a failover, so the player chooses again.
      if (this.#playedAt === this.#position) this.next = this.#playedAt = undefined;
      this.#listener.changed();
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
    const [before, position] = [this.game, this.#position];
    const isNew = afresh || timeless(game) !== timeless(this.game);
    if (!isNew && JSON.stringify(game) === JSON.stringify(this.game)) return;

    this.game = game;
    const unbroken = !afresh && fresh.length === version - known;
    this.log = unbroken ? [...this.log, ...fresh].slice(-LOG_LENGTH) : [];
    if (!unbroken) this.#readLog(version);
    rememberGame(game);
    this.#showAllSeats(game);
    if (this.isShared) this.seat = seatToPlay(game, this.holder, this.seat);
    if (isNew) {
      const isSame = unbroken && before && positionOf(before) === positionOf(game);
      if (isSame && fresh.every((event) => event.seatChange)) this.#stay(game, fresh);
      else this.#goOn(game, unbroken ? fresh : undefined, !before);
      this.#news.abort();
      this.#news = new AbortController();
      for (const seat of this.#askedBack) {
        if (!game.seats?.[seat ?? 0]?.bot || game.state?.outcome) this.#askedBack.delete(seat);
        else if (!unbroken || fresh.some((event) => event.seat === seat)) this.takeSeatBack(seat);
      }
    }
    this.#listener.changed();
    if (this.next && position !== this.#position) this.#tryNext();
    this.#listener.updated(game, fresh);
  }

  /**
   * Only seats have changed, so what the player has chosen still holds.
   * @param {GameJson} game
   * @param {GameEventJson[]} events
   */
  #stay(game, events) {
    this.drafts = this.drafts.map((draft) => carryOver(draft, game));
    this.#listener.moved(this.shown ?? game, this.drafts.length ? [] : events);
  }

  /**
   * Shows a new position, going on from the drafts if they are what was played.
   * @param {GameJson} game
   * @param {GameEventJson[] | undefined} events Those that led to it, unless some were missed.
   * @param {boolean} isFirst
   */
  #goOn(game, events, isFirst) {
    const drafted = this.drafts.at(-1)?.events ?? [];
    const follows = drafted.every(
      ({ action }, index) => JSON.stringify(action) === JSON.stringify(events?.[index]?.action),
    );
    const rest = (follows && events?.slice(drafted.length)) || [];
    // A move that was chosen while the drafts were on their way is due now.
    const next = follows && drafted.length && !rest.length ? this.next : undefined;
    const unsent = isFirst ? recallUnsent(game, this.holder.seat) : { drafts: [], next };
    this.#position++;
    this.#setUnsent(unsent.drafts, unsent.next);
    this.#listener.moved(this.shown ?? game, rest);
  }

  /** @param {Draft[]} drafts @param {ActionJson} [next] */
  #setUnsent(drafts, next) {
    [this.drafts, this.next] = [drafts, next];
    if (this.game) keepUnsent(this.game, this.holder.seat, { drafts, next });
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

  async #roll() {
    const entropy = randomText();
    const version = await this.#commit([{ roll: { entropy } }]);
    if (version !== undefined && this.game?.uid) rememberRoll(this.game.uid, version + 1, entropy);
  }

  /** Shows where the next move leads, or plays it at once if there is no time for that. */
  async #tryNext() {
    if (this.busy) return;
    if (this.#isLate) return this.send();
    const { drafts, next } = this;
    const [actions, shown] = [actionsOf(this), drafts.at(-1)?.events.length];
    const position = this.#position;
    const isWanted = () => this.next === next && position === this.#position && !this.busy;
    const { reply } = await this.#turn({ actions, validateOnly: true }, isWanted);
    if (!isWanted() || !this.game || this.isClosed) return;
    const draft = reply && carryOver(draftOf(actions, reply), this.game);
    this.#setUnsent([...this.drafts, ...(draft ? [draft] : [])]);
    this.#listener.moved(this.shown ?? this.game, draft?.events.slice(shown) ?? []);
    this.#listener.changed();
  }

  /**
   * @param {ActionJson[]} actions
   * @returns {Promise<number | undefined>} The version that they were played on.
   */
  async #commit(actions) {
    const position = this.#position;
    this.#actingAt = position;
    this.#listener.changed();
    const { reply, version } = await this.#turn({ actions });
    if (this.isClosed) return reply && version;
    if (this.#actingAt === position) this.#actingAt = undefined;
    if (reply && position === this.#position) this.#playedAt = position;
    else if (this.game && position === this.#position) {
      this.#setUnsent([]);
      this.#listener.moved(this.game, []);
    }
    this.#listener.changed();
    return reply && version;
  }

  /**
   * Acts on the present position only. If just a seat has changed meanwhile, it asks again.
   * @param {ActRequestJson} request
   */
  async #turn(request, isWanted = () => true) {
    const position = this.#position;
    for (;;) {
      const version = versionOf(this.game);
      /** @type {ServiceError | undefined} */
      let error;
      const reply = await this.#act({ ...request, expectedVersion: version }, (refusal) => {
        error = refusal;
      });
      const isConflict = error?.reason === "VERSION_CONFLICT";
      if (isConflict && position === this.#position && version === versionOf(this.game))
        await pause(ANSWER_MS, anySignal(this.#stop.signal, this.#news.signal));
      if (!error || this.isClosed || !isWanted()) return { reply, version };
      if (isConflict && position === this.#position) continue;
      this.#listener.refused(error);
      return { reply, version };
    }
  }

  /**
   * @param {ActRequestJson} fields
   * @param {Listener["refused"]} [refused]
   */
  #act(fields, refused, seat = this.seat) {
    const request = {
      ...fields,
      gameId: this.#gameId,
      uid: this.game?.uid,
      requestId: randomText(),
      brief: !fields.validateOnly, // The watch brings the result.
    };
    const token = this.holder.tokens.get(seat);
    return this.#repeat((signal) => this.#connection.act(request, signal, token), refused);
  }

  /**
   * Repeats the very same request until the service answers, so that it takes effect once.
   * @template Reply
   * @param {(signal: AbortSignal) => Promise<Reply>} send
   */
  async #repeat(send, refused = this.#listener.refused) {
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
      else if (error) refused(error);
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
