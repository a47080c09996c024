// A saved game at each of its versions, in the JSON that the service would send.

/** @import { GameEventJson, GameJson } from "dicehall/v1" */
/** @import { Kind, Saved } from "../games/kind.js" */
/** @import { Event, SavedGame, Seat as SavedSeat } from "./format.js" */

import { replaced } from "./arrays.js";
import { loadGame } from "./format.js";

/** @typedef {SavedSeat & {played?: boolean}} Seat A file leaves `played` to its events. */
/** @typedef {{position: object, seats: Seat[], left: number[], turn?: number, due?: string, waiting: boolean}} Moment */

/** @param {SavedGame} file */
export const historyOf = async (file) => new History(file, await loadGame(file.game));

export class History {
  #file;
  #name;
  #saved;
  /** @type {Moment[]} They share whatever an event leaves alone, so all of them can be kept. */
  #moments;

  /**
   * @param {SavedGame} file
   * @param {{kind: Kind, saved: Saved<any, any, any>}} game
   */
  constructor(file, { kind, saved }) {
    this.#file = file;
    this.#name = kind.name;
    this.#saved = saved;
    const { start_position: start, start_seats: seats } = file;
    const opening = { turn: start.turn ?? 0, due: start.dice[0] ? "move" : "roll" };
    const waits = Boolean(file.settings.wait);
    /** @type {Moment} */
    let now = { position: start, seats, left: start.left, waiting: waits, ...(!waits && opening) };
    this.#moments = [now];
    for (const event of file.events) {
      const { position, seats, left, turn = 0, waiting } = now;
      now = {
        position: event.stop || waiting ? position : this.#saved.after(position, event, turn, file),
        seats: waiting ? seatsWhileWaiting(seats, event) : seatsAfter(seats, event, turn, file),
        left: event.resign && !waiting ? [...left, event.seat ?? 0] : left,
        waiting: waiting && !event.start && !event.stop,
        turn: event.next_seat,
        due: event.next_action_type,
      };
      this.#moments.push(now);
    }
  }

  get lastVersion() {
    return this.#file.events.length;
  }

  /** Whether the events leave the table waiting for its players. */
  get endsWaiting() {
    return Boolean(this.#moments.at(-1)?.waiting);
  }

  /** Whether the events leave the pieces where the file's `position` has them. */
  get reachesPosition() {
    const { pieces } = this.#saved;
    const { position, left } = /** @type {Moment} */ (this.#moments.at(-1));
    const stated = this.#file.position;
    return `${pieces(position)} ${left}` === `${pieces(stated)} ${stated.left}`;
  }

  /** The result of a game that ends, for this reason, where the events leave it. @param {string} reason */
  result(reason) {
    const { position, left } = /** @type {Moment} */ (this.#moments.at(-1));
    return this.#saved.result(position, left, reason, this.#file.rules);
  }

  /**
   * The game with no legal actions and no deadlines, which a file does not hold.
   * @param {number} version
   * @returns {GameJson}
   */
  game(version) {
    const { id, uid, rules, settings, fairness, create_time, events, outcome } = this.#file;
    const { position, seats, turn, due, waiting } = /** @type {Moment} */ (this.#moments[version]);
    const ended = outcome && version === this.lastVersion;
    // A file of format 1 names only one winner.
    const winners = outcome?.winner_seat === undefined ? [] : [outcome.winner_seat];
    const state = ended
      ? { status: "finished", outcome: { winner_seats: winners, ...outcome } }
      : { status: waiting ? "waiting" : "active", turn_seat: turn, next_action_type: due };
    return {
      ...toApi({ id, uid, settings, seats, create_time }),
      rules: { [this.#name]: toApi(this.#saved.rules(rules)) },
      fairness: fairness && { commitment: fairness.commitment, seed: ended ? fairness.seed : "" },
      updateTime: events[version - 1]?.time ?? create_time,
      state: { version, ...toApi(state), [this.#name]: this.#saved.board(position, rules) },
    };
  }

  /**
   * The event that led to a version. Version 0 has none.
   * @param {number} version
   * @returns {GameEventJson | undefined}
   */
  event(version) {
    const event = this.#file.events[version - 1];
    if (!event) return undefined;
    const { roll, move, resign, ready, bank_left_ms: _, ...rest } = event;
    if (rest.seat_change) {
      const played = this.#moments[version]?.seats[rest.seat ?? 0]?.played;
      rest.seat_change = /** @type {Seat} */ ({ ...rest.seat_change, played });
    }
    const before = this.#moments[version - 1]?.position;
    const moved = move && this.#saved.action(move, this.#file.rules, before);
    const action = moved ?? (roll && { roll }) ?? (resign && { resign }) ?? (ready && { ready });
    return { ...toApi(rest), version, action };
  }
}

/** @type {(seats: Seat[], event: Event) => Seat[]} */
function seatsWhileWaiting(seats, event) {
  if (event.seat === undefined) return seats;
  const holder = seats[event.seat] ?? {};
  const played = !event.resign && hasPlayed(holder, event);
  return replaced(seats, event.seat, { ...seatWhileWaiting(holder, event), played });
}

/** @type {(seat: Seat, event: Event) => Seat} */
function seatWhileWaiting(seat, { imported, seat_change, ready, resign }) {
  // An import settles who sits where and is ready, so its events change only who has left.
  if (imported) return hasPerson(seat) ? { ...seat, left_reason: resign && "resigned" } : seat;
  if (seat_change) return seat_change;
  if (ready) return { ...seat, ready: true, left_reason: undefined };
  if (seat.joined) return { open: true, bank_left_ms: seat.bank_left_ms };
  return { ...seat, ready: false, left_reason: "resigned" };
}

/** @type {(seats: Seat[], event: Event, turn: number, file: SavedGame) => Seat[]} */
function seatsAfter(seats, event, turn, file) {
  const { seat: index, bank_left_ms } = event;
  if (index !== undefined) {
    const holder = seats[index] ?? {};
    let seat = seatAfter(holder, event, file);
    const played = hasPlayed(holder, event);
    if (played !== Boolean(seat.played)) seat = { ...seat, played };
    if (seat !== seats[index]) seats = replaced(seats, index, seat);
  }
  return bank_left_ms === undefined
    ? seats
    : replaced(seats, turn, { ...seats[turn], bank_left_ms });
}

/** @type {(seat: Seat, event: Event, file: SavedGame) => Seat} */
function seatAfter(seat, event, { settings: { clock } }) {
  const timedOut = event.cause === "timeout";
  const reason = seat.left_reason ?? (timedOut ? "timed_out" : "resigned");
  if (event.resign) seat = { ...seat, left_reason: reason };
  if (event.imported) return seat; // An import settles who sits where, for all of the past.
  if (event.seat_change) return event.seat_change;
  const rollIsOver = event.next_action_type !== "move";
  if (timedOut) return rollIsOver ? { ...seat, timeouts: (seat.timeouts ?? 0) + 1 } : seat;
  if (!seat.timeouts || event.cause === "bot" || clock?.count_whole_game) return seat;
  const clears = clock?.on_timeout !== "skip" || (rollIsOver && !event.resign);
  return clears ? { ...seat, timeouts: 0 } : seat;
}

/** @type {(seat: Seat) => boolean} */
const hasPerson = (seat) => (seat.bot ? seat.replaced_by === "timeout" : !seat.open);

/** @type {(holder: Seat, event: Event) => boolean} */
function hasPlayed(holder, { cause, imported, seat_change: next }) {
  if (!holder.played) return cause === "player" && Boolean(holder.open || hasPerson(holder));
  if (cause !== "operator" || !next) return true;
  if (imported) return next.replaced_by !== "operator";
  return next.player_id === holder.player_id && Boolean(next.player_id || hasPerson(next));
}

/** The prefix that the API gives to the words in each of these fields. */
const ENUMS = new Map([
  ["bot", "BOT_LEVEL"],
  ["cause", "CAUSE"],
  ["dice_mode", "DICE_MODE"],
  ["if_missing", "IF_MISSING"],
  ["left_reason", "END_REASON"],
  ["next_action_type", "ACTION_TYPE"],
  ["on_timeout", "ON_TIMEOUT"],
  ["reason", "END_REASON"],
  ["replace_with", "BOT_LEVEL"],
  ["replaced_by", "CAUSE"],
  ["status", "GAME_STATUS"],
]);
const MAX_DEPTH = 4; // Only a field that the format lacks can go deeper.

/** @type {(key: string, value: unknown) => boolean} What a file has, and the API does not send. */
const isLeftOut = (key, value) => value === undefined || ["may_return", "joined"].includes(key);

/**
 * Spells a part of a file as the API does: its names, enums and durations.
 * @type {(part: any, depth?: number) => any}
 */
function toApi(part, depth = 0) {
  if (depth > MAX_DEPTH) return undefined;
  if (Array.isArray(part)) return part.map((item) => toApi(item, depth + 1));
  if (!part || typeof part !== "object") return part;
  const entries = Object.entries(part)
    .filter(([key, value]) => !isLeftOut(key, value))
    .map(([key, value]) => {
      const name = key.replace(/_ms$|_(.)/g, (_, letter = "") => letter.toUpperCase());
      if (typeof value === "number" && key.endsWith("_ms")) return [name, `${value / 1000}s`];
      const prefix = typeof value === "string" && ENUMS.get(key);
      return [name, prefix ? `${prefix}_${value.toUpperCase()}` : toApi(value, depth + 1)];
    });
  return Object.fromEntries(entries);
}
