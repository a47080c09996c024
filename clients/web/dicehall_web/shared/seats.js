// A card for each seat: who sits there, and how they stand.

/** @import { GameJson, SeatJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */

import { kindOf } from "../games/index.js";
import { html } from "./dom.js";
import { face } from "./faces.js";
import { placeOf } from "./places.js";
import { countdown, milliseconds } from "./time.js";
import { seatColor, seatMark, seatName } from "./words.js";

export const HURRY_MS = 5000;

export const seatsStyle = `
.seats { display: grid; grid-template-columns: repeat(var(--seat-columns, 2), minmax(0, 1fr));
  gap: var(--seat-gap, 6px); margin: 0; padding: 0; list-style: none; }
/* The board is never mirrored, so neither are the places around it. */
.seats { direction: ltr; }
[dir=rtl] .seat { direction: rtl; }
.seats.many { grid-template-columns: repeat(var(--seat-columns, 3), minmax(0, 1fr)); }
.seat { position: relative; display: grid; align-items: center; container-type: inline-size; /* optional */
  min-height: var(--seat-height, 3em); padding: 0 .5em; padding-inline-start: .2em;
  border: 1px solid var(--line); border-radius: 14px; background: var(--surface); box-shadow: 0 1px 3px #0001;
  line-height: 1.1; font-variant-numeric: tabular-nums; }
.seat[aria-current] { border-color: var(--text); box-shadow: 0 0 0 1px var(--text), 0 0 12px var(--seat);
  background: color-mix(in srgb, var(--seat) 12%, var(--surface)); /* optional */ }
.seat > div { display: grid; grid-template-columns: auto minmax(0, 1fr) auto auto; align-items: center; }
.avatar { --size: calc(var(--seat-height, 3em) - .4em); --ring: var(--accent); grid-area: 1 / 1 / 3; position: relative;
  width: var(--size); height: var(--size); margin-inline-end: .35em; padding: 3px; border-radius: 50%;
  background: conic-gradient(var(--ring) calc(var(--time, 0) * 1turn), #0000 0); }
.hurry .avatar { --ring: var(--danger); }
.avatar slot { display: block; height: 100%; overflow: hidden; border-radius: inherit; background: var(--seat);
  box-shadow: 0 0 0 1px var(--surface), inset 0 0 0 1px #8886; }
.avatar slot > svg, .avatar ::slotted(*) { display: block; width: 100%; height: 100%; object-fit: cover; stroke-linecap: round; }
.avatar .mark { position: absolute; inset-inline-end: -2px; bottom: 0; width: 38%; height: 38%; border-radius: 50%;
  box-shadow: 0 0 0 1.5px var(--surface); }
.avatar.online::after { content: ""; position: absolute; inset-inline-end: -1px; top: 0; width: 7px;
  height: 7px; border: 2px solid var(--surface); border-radius: 50%; background: #1fae5b; }
.seat .name { grid-area: 1 / 2; align-self: end; justify-self: start; max-width: 100%; overflow: hidden;
  font-weight: 700; line-height: 1.25; text-overflow: ellipsis; white-space: nowrap; }
/* Marks above and below the letters, as in Devanagari, need room beyond the line. */
.seat .name { margin-block: -.2em; padding-block: .2em; }
.seat.left .name { text-decoration: line-through; }
.seat:is(.left, .open) slot { opacity: .4; }
.seat.open { border-style: dashed; background: none; box-shadow: none; }
.seat.open .name { color: var(--muted); font-weight: 400; }
.seat .facts { grid-area: 2 / 2 / 3 / 4; align-self: start; display: flex; flex-wrap: wrap; gap: 0 .5em;
  max-height: calc(var(--fact-lines, 2) * 1.3em); overflow: hidden; color: var(--muted); font-size: .72em; line-height: 1.3; }
.facts > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.facts > :lang(hi) { padding-top: .2em; line-height: 1.1; }
/* What does not fit is left out, so what matters most comes first. */
.facts :is(.lives, .bank) { order: -1; }
.seat .score { grid-area: 1 / 4 / 3; margin-inline-start: .4em; font-size: 1.15em; }
.seat .clock { grid-area: 1 / 3; align-self: end; font-weight: 700; line-height: 1.25; white-space: nowrap; }
.seat .clock:not(:empty) { margin-inline-start: .3em; }
.seat .lives, .seat.hurry .clock { color: var(--danger); }
@container (width < 17em) { .seat .turns { display: none; } } /* optional */
@container (width < 14em) { /* optional */
  .seat :is(.name, .clock) { font-size: .85em; }
  .seat .score { grid-row: 1; align-self: end; font-size: .95em; }
  .seat .facts { grid-column: 2 / 5; }
  .seat .scored .clock:not(:empty) + .facts { grid-column: 2 / 3; }
  .seat .scored .clock { grid-area: 2 / 3 / 3 / 5; place-self: start end; }
}
@container (width < 8em) { /* optional */
  .avatar { --size: 1.9em; margin-inline-end: .2em; padding: 2px; }
  .seat :is(.name, .score) { font-size: .78em; }
  .seat > div .clock { grid-area: 2 / 2 / 3 / 5; place-self: start end; font-size: .78em; }
  .seat .clock:not(:empty) + .facts { visibility: hidden; }
}
`;

/** @param {GameJson | undefined} game */
export const isWaiting = (game) => game?.state?.status === "GAME_STATUS_WAITING";

/** A bot that took the seat on a timeout only stands in for its person. @param {SeatJson} seat */
export const hasPerson = (seat) => (seat.bot ? seat.replacedBy === "CAUSE_TIMEOUT" : !seat.open);

/**
 * @param {Translator} t
 * @param {GameJson} game
 * @param {{seat?: number, online?: number[]}} options The viewer's seat, and who is online.
 */
export function seatCards(t, game, options = {}) {
  const cards = (game.seats ?? []).map((_, seat) => card(t, game, seat, options));
  const names = cards.length > 4 ? "seats many" : "seats";
  return html("ul", { class: names, part: "seats", "aria-label": t("seat.list") }, ...cards);
}

/**
 * Shows the running clock on the card of the seat on turn.
 * @param {Translator} t
 * @param {Element} cards
 * @param {GameJson} game
 * @param {number} now By the service's clock.
 */
export function showClock(t, cards, game, now) {
  const { turnSeat = 0, turnDeadline } = game.state ?? {};
  const card = cards.children[turnSeat];
  if (!turnDeadline || !(card instanceof HTMLElement)) return;
  const turn = milliseconds(game.settings?.clock?.turnTimeout);
  const bank = milliseconds(game.seats?.[turnSeat]?.bankLeft);
  // A deadline is further off than that while the start is delayed.
  const left = Math.max(0, Math.min(Date.parse(turnDeadline) - now, turn + bank));
  const [shown, whole] = left > bank ? [left - bank, turn] : [left, bank || turn];
  card.querySelector(".clock")?.replaceChildren(countdown(t, shown));
  card.querySelector(".bank")?.replaceChildren(bankText(t, Math.min(left, bank)));
  card.classList.toggle("hurry", left < HURRY_MS);
  card.style.setProperty("--time", String(shown / whole));
}

/**
 * Empty unless the seat is playing under a turn limit.
 * @param {Translator} t
 * @param {GameJson} game
 * @param {number} index
 */
export function turnsText(t, game, index) {
  const turns = kindOf(game).standing(game, index).turnsLeft;
  if (turns === undefined || game.state?.outcome || game.seats?.[index]?.leftReason) return "";
  return t("seat.turns", { count: turns });
}

/**
 * @param {Translator} t
 * @param {GameJson} game
 * @param {number} index
 * @param {{seat?: number, online?: number[]}} options
 */
function card(t, game, index, options) {
  const seat = game.seats?.[index] ?? {};
  const { score } = kindOf(game).standing(game, index);
  const online = !seat.bot && options.online?.includes(index);
  const isDue = isWaiting(game) ? seat.ready : !seat.bot && !seat.leftReason;
  const away = options.online && !online && isDue;
  const turns = turnsText(t, game, index);
  const isOnTurn = game.state?.turnSeat === index;
  const element = html(
    "li",
    {
      class: seat.open ? "seat open" : seat.leftReason ? "seat left" : "seat",
      part: `seat ${seatColor(game, index)}${isOnTurn ? " on-turn" : ""}`,
      "aria-current": isOnTurn && "true",
    },
    html(
      "div",
      { class: score !== undefined && "scored" },
      html(
        "span",
        { class: online ? "avatar online" : "avatar", part: "avatar" },
        html("slot", { name: `avatar-${index}` }, !seat.open && face(index, !!seat.bot)),
        seatMark(game, index),
      ),
      html(
        "bdi",
        { class: "name", part: "name" },
        seat.open ? t("seat.open") : seatName(t, game, index),
      ),
      html("span", { class: "clock", part: "clock", role: "timer" }),
      html(
        "div",
        { class: "facts" },
        online && html("span", { class: "spoken" }, t("seat.online")),
        ...[
          relation(t, game, index, options.seat),
          away && t("seat.away"),
          ...standing(t, game, index),
        ].map((fact) => fact && html("span", {}, fact)),
        turns && html("span", { class: "turns" }, turns),
        ...(seat.bot || seat.open || seat.leftReason || game.state?.outcome
          ? []
          : reserves(t, game, index)),
      ),
      score !== undefined &&
        html(
          "b",
          {
            class: "score",
            part: "score",
            role: "img",
            "aria-label": t("seat.points", { count: score }),
          },
          t.number(score),
        ),
    ),
  );
  element.style.setProperty("--seat", `var(--${seatColor(game, index)})`);
  return element;
}

/**
 * What a seat is to the viewer.
 * @param {Translator} t
 * @param {GameJson} game
 * @param {number} index
 * @param {number | undefined} viewer
 */
function relation(t, game, index, viewer) {
  if (index === viewer) return t("seat.you");
  if (!kindOf(game).hasPartners(game)) return "";
  if (viewer === undefined) return t(index % 2 ? "seat.teamB" : "seat.teamA");
  return t(index % 2 === viewer % 2 ? "seat.partner" : "seat.rival");
}

/**
 * @param {Translator} t
 * @param {GameJson} game
 * @param {number} index
 */
function standing(t, game, index) {
  const { bot, replacedBy, leftReason, open, ready } = game.seats?.[index] ?? {};
  if (isWaiting(game) && !bot) {
    return [!open && t(ready ? "seat.ready" : leftReason ? "seat.left" : "seat.absent")];
  }
  const hasFinished = !!kindOf(game).standing(game, index).place;
  const place = placeOf(game, index);
  const won = game.state?.outcome?.winnerSeats?.includes(index);
  return [
    won && t("seat.winner"),
    !won && hasFinished && (place ? t("seat.place", { ordinal: place }) : t("seat.finished")),
    leftReason && t(leftReason === "END_REASON_TIMED_OUT" ? "seat.timedOut" : "seat.resigned"),
    bot && t(replacedBy === "CAUSE_TIMEOUT" ? "seat.standIn" : "seat.bot"),
    kindOf(game).progress?.(t, game, index),
  ];
}

/**
 * What a person has left before the clock puts them out.
 * @param {Translator} t
 * @param {GameJson} game
 * @param {number} index
 */
function reserves(t, game, index) {
  const { timeouts = 0, bankLeft } = game.seats?.[index] ?? {};
  const { maxTimeouts = 0, countWholeGame, bank } = game.settings?.clock ?? {};
  const lives = Math.max(0, maxTimeouts - timeouts);
  const label = t("seat.lives", { count: lives, total: maxTimeouts });
  const hearts =
    maxTimeouts > 5 ? `♥ ${t.number(lives)}` : "♥".repeat(lives).padEnd(maxTimeouts, "♡");
  return [
    maxTimeouts > 0 &&
      (countWholeGame || timeouts > 0) &&
      html("span", { class: "lives", role: "img", "aria-label": label }, hearts),
    bank && html("span", { class: "bank" }, bankText(t, milliseconds(bankLeft))),
  ];
}

/** @param {Translator} t @param {number} ms */
function bankText(t, ms) {
  return t("seat.bank", { time: countdown(t, ms) });
}
