// Turns a game's events and outages into the entries of its timeline.

/** @import { GameEventJson, GameJson, OutageJson, SeatJson } from "dicehall/v1" */

import { isPlay } from "../shared/words.js";

/**
 * An event, or all the events of one timeout.
 * @typedef {object} Step
 * @property {string} time
 * @property {[GameEventJson, ...GameEventJson[]]} events
 * @property {SeatJson[]} seats As they were before it.
 * @property {number} [seat] The one that it concerns.
 * @property {boolean} isTimeout
 * @property {boolean} isHandover
 * @property {{ms: number, hadRolled: boolean}} [turn] How long that seat had been on turn, if it was.
 */

/** @typedef {Step | {time: string, outage: OutageJson}} Entry */

/**
 * @param {GameJson} opening The game at version 0.
 * @param {GameEventJson[]} events All of them.
 * @param {OutageJson[]} outages
 * @returns {Entry[]}
 */
export function entriesOf(opening, events, outages) {
  /** @type {Entry[]} */
  const entries = stepsOf(opening, events);
  for (const outage of outages) {
    const time = outage.startTime ?? "";
    const next = entries.findIndex((entry) => Date.parse(entry.time) > Date.parse(time));
    entries.splice(next < 0 ? entries.length : next, 0, { time, outage });
  }
  return entries;
}

/** @param {GameJson} opening @param {GameEventJson[]} events */
function stepsOf({ seats = [], state, createTime = "" }, events) {
  /** @type {Step[]} */
  const steps = [];
  let [onTurn, since, hadRolled] = [state?.turnSeat, createTime, false];
  for (const event of events) {
    const { time = "", seatChange, imported } = event;
    const isTimeout = event.cause === "CAUSE_TIMEOUT";
    // A timeout that ends the game names no seat.
    const seat = event.seat ?? (isTimeout ? onTurn : undefined);
    // An import settles who sits where for all of the past.
    const holder = imported ? undefined : seatChange;
    const isHandover = !!holder && changesHands(seats[seat ?? 0] ?? {}, holder);
    const isOnTurn = seat !== undefined && seat === onTurn;
    const ms = Date.parse(time) - Date.parse(since);
    const turn = isOnTurn && !imported ? { ms, hadRolled } : undefined;

    const last = steps.at(-1);
    const playsOn = isTimeout && hadRolled && last?.isTimeout && last.time === time;
    if (playsOn) last.events.push(event);
    else steps.push({ time, events: [event], seats, seat, isTimeout, isHandover, turn });

    if (holder) seats = seats.map((each, index) => (index === seat ? holder : each));
    hadRolled = event.nextActionType === "ACTION_TYPE_MOVE";
    const endsRoll = !hadRolled && (isPlay(event) || !!event.skip);
    const isNewTurn = event.nextSeat !== onTurn || endsRoll || (isOnTurn && isHandover);
    if (isNewTurn && !imported) since = time;
    onTurn = event.nextSeat;
  }
  return steps;
}

/** Taking an open seat is no handover, and nor is a new name. @param {SeatJson} from @param {SeatJson} to */
const changesHands = (from, to) =>
  !from.open && !to.open && (from.playerId !== to.playerId || from.bot !== to.bot);
