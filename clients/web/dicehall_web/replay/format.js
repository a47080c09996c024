// A saved game as docs/saved-games.md describes it. Only its shape is checked, never its play.

/**
 * @typedef {object} Seat
 * @property {string} [player_id]
 * @property {string} [display_name]
 * @property {string} [bot]
 * @property {number} [timeouts]
 * @property {string} [left_reason]
 * @property {string} [replaced_by]
 * @property {number} [bank_left_ms]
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
 * @property {Seat} [seat_change]
 * @property {{reason: string}} [stop]
 * @property {number} [next_seat]
 * @property {string} [next_action_type]
 * @property {number} [bank_left_ms]
 *
 * @typedef {object} Rules
 * @property {number} [dice_count]
 * @property {number} [tokens_to_win]
 * @property {boolean} [opposite_seats]
 * @property {boolean} [killed_to_start]
 * @property {boolean} [opposite_doubles]
 * @property {{goal_bonus?: number, kill_bonus?: number, turn_limit?: number}} [points]
 *
 * @typedef {object} Outcome
 * @property {string} reason
 * @property {number[]} ranking
 * @property {number} [winner_seat]
 * @property {number[]} [winner_seats]
 * @property {number[]} [scores]
 *
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} uid
 * @property {"ludo" | "tric_trac"} game
 * @property {Rules} rules
 * @property {{dice_mode: string, clock?: {on_timeout: string, count_whole_game?: boolean}}} settings
 * @property {string} create_time
 * @property {{commitment: string, seed?: string}} [fairness]
 * @property {Seat[]} start_seats
 * @property {{turn: number | null, dice: number[]}} start_position
 * @property {object} position
 * @property {Outcome} [outcome]
 * @property {Event[]} events
 */

/** Why a game cannot be opened, in words for a player. */
export class Unreadable extends Error {}

const NEWEST_VERSION = 2;
const MAX_EVENTS = 20_017;
const EVENT_KINDS = ["roll", "move", "resign", "skip", "seat_change", "stop"];

/** @param {any} json */
export function asSavedGame(json) {
  if (json?.format !== "dicehall") {
    throw new Unreadable(
      ["players", "tokens", "playerTurn"].filter((key) => json?.[key] !== undefined).length > 1
        ? "This is a ludo.js state, which has no seats and no proof of its dice. " +
            "Import it with “dicehall import”, then export it in Dicehall’s format."
        : "The file is JSON, but not a Dicehall game.",
    );
  }
  fields({ format_version: integer(1) })(json, "");
  if (json.format_version > NEWEST_VERSION) {
    throw new Unreadable(
      `The file is from a newer Dicehall: its format is version ${json.format_version}, ` +
        `and this page reads up to ${NEWEST_VERSION}.`,
    );
  }
  fields({ game: oneOf("ludo", "tric_trac") })(json, "");
  fields({ start_seats: list(seat, 2, json.game === "ludo" ? 4 : 2) })(json, "");
  wholeFile(json.game, json.start_seats.length)(json, "");
  return /** @type {SavedGame} */ (json);
}

/** @typedef {(value: any, path: string) => void} Check Throws, naming the path. */

/** @type {(wanted: string, holds: (value: any) => boolean) => Check} */
const must = (wanted, holds) => (value, path) => {
  if (!holds(value)) throw new Unreadable(`The file is damaged: ${path} must be ${wanted}.`);
};

/** @type {(least: number, most?: number) => Check} */
const integer = (least, most = Infinity) =>
  must(
    `a whole number from ${least}${most < Infinity ? ` to ${most}` : ""}`,
    (value) => Number.isInteger(value) && value >= least && value <= most,
  );

/** @type {(...words: string[]) => Check} */
const oneOf = (...words) => must(words.join(" or "), (value) => words.includes(value));

/** @type {(check: Check, absent?: null) => Check} */
const optional = (check, absent) => (value, path) => value === absent || check(value, path);

/** @type {(check: Check, least: number, most?: number) => Check} */
function list(check, least, most = least) {
  const checkLength = must(
    `a list of ${least === most ? least : `${least} to ${most}`}`,
    (value) => Array.isArray(value) && value.length >= least && value.length <= most,
  );
  return (value, path) => {
    checkLength(value, path);
    for (const [index, item] of value.entries()) check(item, `${path}[${index}]`);
  };
}

/** @type {(checks: Record<string, Check>) => Check} */
function fields(checks) {
  const entries = Object.entries(checks);
  return (value, path) => {
    object(value, path);
    for (const [name, check] of entries) check(value[name], path ? `${path}.${name}` : name);
  };
}

const object = must("an object", (value) => value?.constructor === Object);
const text = must("text", (value) => typeof value === "string");
const flag = optional(must("true or false", (value) => typeof value === "boolean"));
const hex = must(
  "64 hex digits",
  (value) => typeof value === "string" && /^[\da-f]{64}$/i.test(value),
);
const count = integer(0);
const die = integer(1, 6);
const seat = fields({
  player_id: optional(text),
  display_name: optional(text),
  bot: optional(text),
  timeouts: optional(count),
  left_reason: optional(text),
  replaced_by: optional(text),
  bank_left_ms: optional(count),
});

/** @type {(game: string, seats: number) => Check} */
function wholeFile(game, seats) {
  const seatNumber = integer(0, seats - 1);
  const { rules, position, move, dice } = game === "ludo" ? ludo(seats) : tricTrac();
  const eventFields = fields({
    time: text,
    cause: text,
    imported: flag,
    roll: optional(fields({ dice, entropy: optional(text) })),
    move: optional(move),
    resign: optional(object),
    skip: optional(object),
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
    (value.stop ? optional(seatNumber) : seatNumber)(value.seat, `${path}.seat`);
  };
  const wholePosition = fields({
    turn: optional(seatNumber, null),
    dice: list(die, 0, 4),
    ...position,
  });
  return fields({
    id: text,
    uid: text,
    create_time: text,
    rules: fields(rules),
    settings: fields({
      dice_mode: oneOf("server", "caller"),
      clock: optional(fields({ on_timeout: text, replace_with: optional(text) })),
    }),
    fairness: optional(fields({ commitment: hex, seed: optional(hex) })),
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
  });
}

/** @param {number} seats */
function ludo(seats) {
  const [token, progress, number] = [integer(0, 4 * seats - 1), integer(-1, 57), optional(count)];
  return {
    dice: list(die, 1, 4),
    rules: {
      player_count: must("the number of seats", (value) => value === seats),
      dice_count: integer(1, 4),
      born_on: list(die, 0, 6),
      tokens_to_win: number,
      points: optional(fields({ goal_bonus: number, kill_bonus: number, turn_limit: number })),
    },
    position: {
      progress: list(progress, 4 * seats),
      kills: list(count, seats),
      used: list(flag, 0, 4),
      placed: list(integer(0, seats - 1), 0, seats),
      turns: optional(list(count, seats)),
    },
    move: fields({
      token_id: token,
      die_index: integer(0, 3),
      from_progress: progress,
      to_progress: integer(0, 57),
      killed_token_id: optional(token),
    }),
  };
}

function tricTrac() {
  const checkers = integer(0, 15);
  const points = list(checkers, 24);
  const side = fields({ waiting: checkers, hit: checkers, finished: checkers, points });
  const step = fields({ from_point: integer(0, 24), to_point: integer(1, 25), hit: flag });
  return {
    dice: list(die, 2),
    rules: {},
    position: { sides: list(side, 2), steps: list(die, 0, 8) },
    move: /** @type {Check} */ ((value, path) => value?.pass === true || step(value, path)),
  };
}
