// A saved game as docs/saved-games.md describes it. Only its shape is checked, never its play.

/** @import { Kind, Saved } from "../games/kind.js" */
/** @import { Check } from "./checks.js" */

/**
 * @typedef {object} Seat
 * @property {string} [player_id]
 * @property {string} [display_name]
 * @property {string} [bot]
 * @property {number} [timeouts]
 * @property {string} [left_reason]
 * @property {string} [replaced_by]
 * @property {number} [bank_left_ms]
 * @property {boolean} [open]
 * @property {boolean} [ready]
 * @property {boolean} [joined]
 *
 * @typedef {object} Event
 * @property {number} version
 * @property {string} time
 * @property {string} cause
 * @property {boolean} [imported]
 * @property {number} [seat]
 * @property {{dice: number[], entropy?: string}} [roll]
 * @property {object} [move]
 * @property {object} [resign]
 * @property {object} [skip]
 * @property {object} [ready]
 * @property {object} [start]
 * @property {Seat} [seat_change]
 * @property {{reason: string}} [stop]
 * @property {number} [next_seat]
 * @property {string} [next_action_type]
 * @property {number} [bank_left_ms]
 *
 * @typedef {object} Outcome
 * @property {string} reason
 * @property {number[]} ranking
 * @property {number} [winner_seat]
 * @property {number[]} [winner_seats]
 * @property {number[]} [scores]
 *
 * @typedef {object} SavedGame
 * @property {number} format_version
 * @property {string} id
 * @property {string} uid
 * @property {string} game
 * @property {object} rules
 * @property {{dice_mode: string, wait?: object, clock?: {on_timeout: string, count_whole_game?: boolean}}} settings
 * @property {string} create_time
 * @property {{commitment: string, seed?: string}} [fairness]
 * @property {Seat[]} start_seats
 * @property {Seat[]} seats
 * @property {{turn: number | null, dice: number[], left: number[]}} start_position
 * @property {{left: number[]}} position
 * @property {Outcome} [outcome]
 * @property {Event[]} events
 * @property {string} [proof]
 */

import { KINDS } from "../games/all.js";
import {
  count,
  die,
  fields,
  flag,
  hex,
  integer,
  list,
  must,
  object,
  oneOf,
  optional,
  text,
} from "./checks.js";
import { Unreadable } from "./problem.js";

const NEWEST_VERSION = 2;
const MAX_EVENTS = 20_017;
const EVENT_KINDS = ["roll", "move", "resign", "skip", "seat_change", "stop", "ready", "start"];

/** @param {any} json */
export async function asSavedGame(json) {
  if (json?.format !== "dicehall") {
    const games = await Promise.all(KINDS.map(({ savedName }) => loadGame(savedName)));
    const known = games.map(({ saved }) => saved.foreign?.(json)).find(Boolean);
    throw new Unreadable(known || "file.notGame");
  }
  fields({ format_version: integer(1) })(json, "");
  if (json.format_version > NEWEST_VERSION) {
    throw new Unreadable("file.newer", { version: json.format_version, newest: NEWEST_VERSION });
  }
  fields({ game: oneOf(...KINDS.map(({ savedName }) => savedName)) })(json, "");
  const { saved } = await loadGame(json.game);
  fields({ start_seats: list(seat, 2, saved.mostSeats) })(json, "");
  wholeFile(saved, json.start_seats.length, json.rules)(json, "");
  return /** @type {SavedGame} */ (json);
}

/**
 * A game's kind, and the script that reads its files.
 * @param {string} name A file's `game`.
 */
export async function loadGame(name) {
  const kind = /** @type {Kind} */ (KINDS.find(({ savedName }) => savedName === name));
  const { saved } = await kind.loadSaved().catch(() => {
    throw new Unreadable("error.load", {}, "LOAD_FAILED");
  });
  return { kind, saved };
}

const seat = fields({
  player_id: optional(text),
  display_name: optional(text),
  bot: optional(text),
  timeouts: optional(count),
  left_reason: optional(text),
  replaced_by: optional(text),
  bank_left_ms: optional(count),
  open: flag,
  ready: flag,
  joined: flag,
});

/** @type {(saved: Saved<any, any, any>, seats: number, unchecked: unknown) => Check} */
function wholeFile(saved, seats, unchecked) {
  const seatNumber = integer(0, seats - 1);
  const { rules, position, move, dice } = saved.checks(seats, unchecked);
  const eventFields = fields({
    time: text,
    cause: text,
    imported: flag,
    roll: optional(fields({ dice, entropy: optional(text) })),
    move: optional(move),
    resign: optional(object),
    skip: optional(object),
    ready: optional(object),
    start: optional(object),
    seat_change: optional(seat),
    stop: optional(fields({ reason: text })),
    next_seat: optional(seatNumber),
    next_action_type: optional(oneOf("roll", "move")),
    bank_left_ms: optional(count),
  });
  const oneKind = must(
    `exactly one of ${EVENT_KINDS.join(", ")}`,
    (event) => EVENT_KINDS.filter((kind) => event[kind]).length === 1,
  );
  /** @type {Check} */
  const event = (value, path) => {
    eventFields(value, path);
    oneKind(value, path);
    (value.stop || value.start ? optional(seatNumber) : seatNumber)(value.seat, `${path}.seat`);
  };
  const wholePosition = fields({
    turn: optional(seatNumber, null),
    dice: list(die, 0, 4),
    left: list(seatNumber, 0, seats),
    ...position,
  });
  return fields({
    id: text,
    uid: text,
    create_time: text,
    rules: fields(rules),
    settings: fields({
      dice_mode: oneOf("server", "caller", "scripted"),
      wait: optional(object),
      clock: optional(fields({ on_timeout: text, replace_with: optional(text) })),
    }),
    fairness: optional(fields({ commitment: hex, seed: optional(hex) })),
    seats: list(seat, seats),
    start_position: wholePosition,
    position: wholePosition,
    outcome: optional(
      fields({
        reason: text,
        ranking: list(seatNumber, seats),
        winner_seat: optional(seatNumber),
        winner_seats: optional(list(seatNumber, 0, seats)),
        scores: optional(list(count, 0, seats)),
      }),
    ),
    events: list(event, 0, MAX_EVENTS),
    proof: optional(text),
  });
}
