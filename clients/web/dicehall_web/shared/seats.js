// A card for each seat: who sits there, and how they stand.

/** @import { GameJson, SeatJson } from "dicehall/v1" */

import { kindOf } from "../games/index.js";
import { html, styleSheet } from "./dom.js";
import { count } from "./grammar.js";
import { countdown, milliseconds } from "./time.js";
import { seatColor, seatMark, seatName } from "./words.js";

const HURRY_MS = 5000;
const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

export const seatsSheet = styleSheet(`
.seats { display: grid; grid-template-columns: repeat(var(--seat-columns, 2), minmax(0, 1fr));
  gap: var(--seat-gap, 6px); margin: 0; padding: 0; list-style: none; }
.seats:has(> :nth-child(5)) { grid-template-columns: repeat(var(--seat-columns, 3), minmax(0, 1fr)); }
.seat { position: relative; display: grid; align-items: center; container-type: inline-size;
  min-height: var(--seat-height, 3em); padding: .1em .5em; overflow: hidden;
  border: 1px solid var(--line); border-radius: 10px; background: var(--surface);
  line-height: 1.15; font-variant-numeric: tabular-nums; }
.seat[aria-current] { border-color: var(--text); box-shadow: 0 0 0 1px var(--text);
  background: color-mix(in srgb, var(--seat) 12%, var(--surface)); }
.seat > div { display: grid; grid-template-columns: auto minmax(0, 1fr) auto auto; align-items: center; }
.seat span.mark { grid-area: 1 / 1 / 3; position: relative; margin-right: .45em; }
.seat .mark svg { display: block; width: 1.6em; height: 1.6em; }
.seat .online::after { content: ""; position: absolute; right: -3px; bottom: -3px; width: 8px;
  height: 8px; border: 2px solid var(--surface); border-radius: 50%; background: #1fae5b; }
.seat .name { grid-area: 1 / 2; justify-self: start; max-width: 100%; overflow: hidden;
  font-weight: 600; text-overflow: ellipsis; white-space: nowrap; }
.seat.left .name { text-decoration: line-through; }
.seat.open { border-style: dashed; background: none; }
.seat.open .name { color: var(--muted); font-weight: 400; }
.seat .facts { grid-area: 2 / 2 / 3 / 4; display: flex; flex-wrap: wrap; gap: 0 .6em;
  color: var(--muted); font-size: .76em; }
.seat .score { grid-area: 1 / 4 / 3; margin-left: .5em; font-size: 1.15em; }
.seat .clock { grid-area: 1 / 3; font-weight: 600; white-space: nowrap; }
.seat .clock:not(:empty) { margin-left: .4em; }
.seat .lives, .seat.hurry .clock { color: var(--danger); }
.seat[aria-current]::after { content: ""; position: absolute; inset: auto 0 0; height: 3px;
  background: var(--accent); transform: scaleX(var(--time, 0)); transform-origin: left; }
.seat.hurry::after { background: var(--danger); }
@container (width < 17em) { .seat .turns { display: none; } }
@container (width < 14em) {
  .seat span.mark, .seat .score { grid-row: 1; }
  .seat .mark svg { width: 1.3em; height: 1.3em; }
  .seat .facts { grid-column: 1 / 5; margin-top: 2px; }
  .seat:has(.score):has(.clock:not(:empty)) .facts { grid-column: 1 / 3; }
  .seat:has(.score) .clock { grid-area: 2 / 3 / 3 / 5; justify-self: end; font-size: .85em; }
}
`);

/** @param {GameJson | undefined} game */
export const isWaiting = (game) => game?.state?.status === "GAME_STATUS_WAITING";

/** A bot that took the seat on a timeout only stands in for its person. @param {SeatJson} seat */
export const hasPerson = (seat) => (seat.bot ? seat.replacedBy === "CAUSE_TIMEOUT" : !seat.open);

/**
 * @param {GameJson} game
 * @param {{seat?: number, online?: number[]}} options The viewer's seat, and who is online.
 */
export function seatCards(game, options = {}) {
  const cards = (game.seats ?? []).map((_, seat) => card(game, seat, options));
  return html("ul", { class: "seats", "aria-label": "Players" }, ...cards);
}

/**
 * Shows the running clock on the card of the seat on turn.
 * @param {Element} cards
 * @param {GameJson} game
 * @param {number} now By the service's clock.
 */
export function showClock(cards, game, now) {
  const { turnSeat = 0, turnDeadline } = game.state ?? {};
  const card = cards.children[turnSeat];
  if (!turnDeadline || !(card instanceof HTMLElement)) return;
  const turn = milliseconds(game.settings?.clock?.turnTimeout);
  const bank = milliseconds(game.seats?.[turnSeat]?.bankLeft);
  // A deadline is further off than that while the start is delayed.
  const left = Math.max(0, Math.min(Date.parse(turnDeadline) - now, turn + bank));
  const [shown, whole] = left > bank ? [left - bank, turn] : [left, bank || turn];
  card.querySelector(".clock")?.replaceChildren(countdown(shown));
  card.querySelector(".bank")?.replaceChildren(bankText(Math.min(left, bank)));
  card.classList.toggle("hurry", left < HURRY_MS);
  card.style.setProperty("--time", String(shown / whole));
}

/**
 * Empty unless the seat is playing under a turn limit.
 * @param {GameJson} game
 * @param {number} index
 */
export function turnsText(game, index) {
  const turns = kindOf(game).standing(game, index).turnsLeft;
  if (turns === undefined || game.state?.outcome || game.seats?.[index]?.leftReason) return "";
  return `${count(turns, "turn")} left`;
}

/**
 * @param {GameJson} game
 * @param {number} index
 * @param {{seat?: number, online?: number[]}} options
 */
function card(game, index, options) {
  const seat = game.seats?.[index] ?? {};
  const { score } = kindOf(game).standing(game, index);
  const online = !seat.bot && options.online?.includes(index);
  const isDue = isWaiting(game) ? seat.ready : !seat.bot && !seat.leftReason;
  const away = options.online && !online && isDue;
  const turns = turnsText(game, index);
  const element = html(
    "li",
    {
      class: seat.open ? "seat open" : seat.leftReason ? "seat left" : "seat",
      "aria-current": game.state?.turnSeat === index && "true",
    },
    html(
      "div",
      {},
      html("span", { class: online ? "mark online" : "mark" }, seatMark(game, index)),
      html("bdi", { class: "name" }, seat.open ? "Open seat" : seatName(game, index)),
      html("span", { class: "clock", role: "timer" }),
      html(
        "div",
        { class: "facts" },
        online && html("span", { class: "spoken" }, "online"),
        ...[relation(game, index, options.seat), away && "Away", ...standing(game, index)].map(
          (fact) => fact && html("span", {}, fact),
        ),
        turns && html("span", { class: "turns" }, turns),
        ...(seat.bot || seat.open || seat.leftReason || game.state?.outcome
          ? []
          : reserves(game, index)),
      ),
      score !== undefined &&
        html("b", { class: "score" }, `${score}`, html("span", { class: "spoken" }, " points")),
    ),
  );
  element.style.setProperty("--seat", `var(--${seatColor(game, index)})`);
  return element;
}

/**
 * What a seat is to the viewer.
 * @param {GameJson} game
 * @param {number} index
 * @param {number | undefined} viewer
 */
function relation(game, index, viewer) {
  if (index === viewer) return "You";
  if (!kindOf(game).hasPartners(game)) return "";
  if (viewer === undefined) return `Team ${"AB"[index % 2]}`;
  return index % 2 === viewer % 2 ? "Partner" : "Rival";
}

/**
 * @param {GameJson} game
 * @param {number} index
 */
function standing(game, index) {
  const { bot, replacedBy, leftReason, open, ready } = game.seats?.[index] ?? {};
  if (isWaiting(game) && !bot) {
    return [!open && (ready ? "✓ Ready" : leftReason ? "Left" : "Not here yet")];
  }
  const { place, progress } = kindOf(game).standing(game, index);
  const won = game.state?.outcome?.winnerSeats?.includes(index);
  return [
    won && "★ Winner",
    !won && !!place && PLACES[place - 1],
    leftReason && (leftReason === "END_REASON_TIMED_OUT" ? "Out of time" : "Resigned"),
    bot && (replacedBy === "CAUSE_TIMEOUT" ? "Bot stands in" : "Bot"),
    progress,
  ];
}

/**
 * What a person has left before the clock puts them out.
 * @param {GameJson} game
 * @param {number} index
 */
function reserves(game, index) {
  const { timeouts = 0, bankLeft } = game.seats?.[index] ?? {};
  const { maxTimeouts = 0, countWholeGame, bank } = game.settings?.clock ?? {};
  const lives = Math.max(0, maxTimeouts - timeouts);
  const label = `${lives} of ${maxTimeouts} lives left`;
  const hearts = maxTimeouts > 5 ? `♥ ${lives}` : "♥".repeat(lives).padEnd(maxTimeouts, "♡");
  return [
    maxTimeouts > 0 &&
      (countWholeGame || timeouts > 0) &&
      html("span", { class: "lives", role: "img", "aria-label": label }, hearts),
    bank && html("span", { class: "bank" }, bankText(milliseconds(bankLeft))),
  ];
}

/** @param {number} ms */
function bankText(ms) {
  return `Bank ${countdown(ms)}`;
}
