// A card for each seat: who sits there, and how they stand.

/** @import { GameJson } from "dicehall/v1" */

import { html, styleSheet } from "./dom.js";
import { countdown, milliseconds } from "./time.js";
import { count, seatColor, seatMark, seatName } from "./words.js";

const HURRY_MS = 5000;
const PLACES = ["1st", "2nd", "3rd", "4th"];

export const seatsSheet = styleSheet(`
.seats { display: grid; grid-template-columns: repeat(var(--seat-columns, 2), minmax(0, 1fr));
  gap: 6px; margin: 0; padding: 0; list-style: none; }
.seat { position: relative; display: flex; align-items: center; gap: .45em; min-height: 3em;
  padding: .2em .5em; overflow: hidden; border: 1px solid var(--line); border-radius: 10px;
  background: var(--surface); line-height: 1.2; font-variant-numeric: tabular-nums; }
.seat[aria-current] { border-color: var(--text); box-shadow: 0 0 0 1px var(--text);
  background: color-mix(in srgb, var(--seat) 12%, var(--surface)); }
.seat .mark { position: relative; flex: none; }
.seat .mark svg { display: block; width: 1.6em; height: 1.6em; }
.seat .online::after { content: ""; position: absolute; right: -3px; bottom: -3px; width: 8px;
  height: 8px; border: 2px solid var(--surface); border-radius: 50%; background: #1fae5b; }
.seat .who { flex: 1; min-width: 0; }
.seat .line { display: flex; justify-content: space-between; gap: .4em; font-weight: 600; }
.seat .name { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.seat.left .name { text-decoration: line-through; }
.seat .facts { display: flex; flex-wrap: wrap; gap: 0 .6em; color: var(--muted); font-size: .76em; }
.seat .score { font-size: 1.15em; }
.seat .clock { white-space: nowrap; }
.seat .lives, .seat.hurry .clock { color: var(--danger); }
.seat[aria-current]::after { content: ""; position: absolute; inset: auto 0 0; height: 3px;
  background: var(--accent); transform: scaleX(var(--time, 0)); transform-origin: left; }
.seat.hurry::after { background: var(--danger); }
`);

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
 * @param {GameJson} game
 * @param {number} index
 * @param {{seat?: number, online?: number[]}} options
 */
function card(game, index, options) {
  const seat = game.seats?.[index] ?? {};
  const score = game.state?.ludo?.players?.[index]?.score;
  const online = !seat.bot && options.online?.includes(index);
  const away = options.online && !online && !seat.bot && !seat.leftReason;
  const element = html(
    "li",
    {
      class: seat.leftReason ? "seat left" : "seat",
      "aria-current": game.state?.turnSeat === index && "true",
    },
    html("span", { class: online ? "mark online" : "mark" }, seatMark(game, index)),
    html(
      "div",
      { class: "who" },
      html(
        "div",
        { class: "line" },
        html("bdi", { class: "name" }, seatName(game, index)),
        html("span", { class: "clock", role: "timer" }),
      ),
      html(
        "div",
        { class: "facts" },
        online && html("span", { class: "spoken" }, "online"),
        ...[relation(game, index, options.seat), away && "Away", ...standing(game, index)].map(
          (fact) => fact && html("span", {}, fact),
        ),
        ...(seat.bot || seat.leftReason || game.state?.outcome ? [] : reserves(game, index)),
      ),
    ),
    score !== undefined &&
      html("b", { class: "score" }, `${score}`, html("span", { class: "spoken" }, " points")),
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
  if (!game.rules?.ludo?.partners) return "";
  if (viewer === undefined) return `Team ${"AB"[index % 2]}`;
  return index % 2 === viewer % 2 ? "Partner" : "Rival";
}

/**
 * @param {GameJson} game
 * @param {number} index
 */
function standing(game, index) {
  const { bot, replacedBy, leftReason } = game.seats?.[index] ?? {};
  const { outcome, ludo, tricTrac } = game.state ?? {};
  const { place, turnsLeft } = ludo?.players?.[index] ?? {};
  const finished = tricTrac?.sides?.[index]?.finished;
  const won = outcome?.winnerSeats?.includes(index);
  return [
    won && "★ Winner",
    !won && !!place && PLACES[place - 1],
    leftReason && (leftReason === "END_REASON_TIMED_OUT" ? "Out of time" : "Resigned"),
    bot && (replacedBy === "CAUSE_TIMEOUT" ? "Bot stands in" : "Bot"),
    !outcome && !leftReason && turnsLeft !== undefined && `${count(turnsLeft, "turn")} left`,
    !!finished && `${finished} of 15 off`,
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
