// How the game ended, for the card that covers the board.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */

import "../locales/en/result.js";
import { kindOf } from "../games/index.js";
import { html, svg } from "../shared/dom.js";
import { metalOf, placeOf } from "../shared/places.js";
import { describeOutcome, seatMark, seatName } from "../shared/words.js";

export { Rematch } from "./rematch.js";
export { saveButton } from "./save.js";

const CUP = "M7 2H25V11C25 17 21 20 18 21V25H22L24 30H8L10 25H14V21C11 20 7 17 7 11Z";
const HANDLES = "M7 5H2C2 12 4 15 9 16M25 5H30C30 12 28 15 23 16";
const CONFETTI = ["red", "green", "yellow", "blue", "purple", "orange"];

export const resultStyle = `
.result h2 { font-size: 1.7em; font-weight: 800; line-height: 1.15; }
.result h2 { padding-inline: 28px; }
.result .save { position: absolute; top: 2px; inset-inline-end: 2px; width: 44px; padding: 10px; border: 0;
  background: none; box-shadow: none; fill: var(--muted); line-height: 0; }
.result .won { color: var(--accent); }
.cup { display: block; width: 2.4em; margin: 0 auto .2em; fill: var(--gold); stroke: #a87400; stroke-linejoin: round;
  animation: cheer .9s .3s 2; }
.cup .handles { fill: none; stroke: #d9a013; stroke-width: 2; }
.result p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; margin: .2em 0 .6em; overflow: hidden;
  color: var(--muted); }
.result p:lang(hi), .small .result p:lang(hi) { line-height: 1.45; } /* Devanagari's marks need the room. */
.result ol { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; text-align: start; }
.result li { padding: .3em .5em; border-radius: 10px; background: #8882; }
.result li.first { background: #f2b91d33; box-shadow: inset 0 0 0 1.5px var(--gold); }
.rank { display: flex; align-items: center; gap: .45em; }
.rank + .rank { margin-top: .2em; }
.rank svg { flex: none; width: 1.35em; height: 1.35em; margin: .1em; }
.rank :is(bdi, strong) { margin-block: -.2em; padding-block: .2em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.rank b { flex: none; margin-inline-start: auto; font-variant-numeric: tabular-nums; }
.team bdi + b { color: var(--muted); font-weight: 400; }
.place { flex: none; width: 1.55em; border-radius: 50%; background: var(--metal); box-shadow: inset 0 -2px 0 #0002;
  color: #1b1d26; font-weight: 800; line-height: 1.55; text-align: center; }
.again > :not(:empty) { width: 100%; margin: .5em 0 0; }
.result .again p { color: inherit; font-weight: 600; }
.result .again p:empty { margin: 0; }
.again [aria-disabled] { opacity: .6; }
.small .result h2 { font-size: 1.4em; }
.small .result p { margin-bottom: .4em; font-size: .85em; line-height: 1.2; }
.small .result .again p { margin: .4em 0 0; }
.small .result .again p:empty { margin: 0; }
.small .result ol { font-size: .88em; }
.small .result ol.many { grid-template-columns: repeat(2, minmax(0, 1fr)); }
.small .many li { padding: .25em .35em; }
.small .many .rank { gap: .25em; }
.low .cup { display: inline; width: 1.1em; margin: 0 .3em; vertical-align: -.2em; }
.low .result p { -webkit-line-clamp: 1; }
.confetti { position: absolute; z-index: 4; inset: 0; overflow: hidden; pointer-events: none; }
.confetti i { position: absolute; top: -1em; width: .5em; height: .85em; border-radius: 2px; }
@keyframes cheer { 25% { transform: rotate(-10deg) scale(1.15); } 65% { transform: rotate(10deg) scale(1.15); } }
`;

/**
 * Also for a player who is out, or has finished, while the others play on.
 * @param {Translator} t
 * @param {GameJson} game
 * @param {number | undefined} viewer
 * @param {boolean} won
 */
export function resultText(t, game, viewer, won) {
  const outcome = game.state?.outcome;
  const cup = svg(
    "svg",
    { class: "cup", viewBox: "0 0 32 32", "aria-hidden": "true" },
    svg("path", { class: "handles", d: HANDLES }),
    svg("path", { d: CUP }),
  );
  const heading = html("h2", { class: won && "won" }, won && cup, title(t, game, viewer ?? 0, won));
  if (!outcome) {
    // The first to leave comes last. The state does not tell in which order several left.
    const { seats = [] } = game;
    const isLast = seats.every((each, seat) => !!each.leftReason === (seat === viewer));
    const place = isLast && html("strong", {}, t("result.finished", { ordinal: seats.length }));
    return [heading, place || "", html("p", {}, t("result.othersPlay"))];
  }
  const { ranking = [] } = outcome;
  const rows = kindOf(game).hasPartners(game)
    ? [ranking.slice(0, 2), ranking.slice(2)].map((team) => teamRow(t, game, team, viewer))
    : ranking.map((seat) => row(game, seat, player(t, game, seat, medal(t, game, seat))));
  const list = { class: ranking.length > 3 && "many", "aria-label": t("result.ranking") };
  return [heading, html("p", {}, describeOutcome(t, game)), html("ol", list, ...rows)];
}

/** @type {(t: Translator, game: GameJson, viewer: number, won: boolean) => string} */
function title(t, game, viewer, won) {
  const outcome = game.state?.outcome;
  if (won && outcome && outcome.winnerSeat === undefined) return t("result.shared");
  if (won) return t(kindOf(game).hasPartners(game) ? "result.teamWon" : "result.won");
  if (outcome) return t("result.over");
  const ordinal = placeOf(game, viewer);
  if (ordinal) return t("result.finished", { ordinal });
  const isLate = game.seats?.[viewer]?.leftReason === "END_REASON_TIMED_OUT";
  return t(isLate ? "result.timedOut" : "result.resigned");
}

/** @type {(game: GameJson, seat: number, ...lines: Node[]) => HTMLElement} */
const row = (game, seat, ...lines) =>
  html("li", { class: placeOf(game, seat) === 1 && "first" }, ...lines);

/** @param {Translator} t @param {GameJson} game @param {number} seat */
function medal(t, game, seat) {
  const ordinal = placeOf(game, seat);
  if (!ordinal) return undefined;
  const label = ordinal === 1 ? t("result.winner") : t("seat.place", { ordinal });
  const names = `place ${metalOf(ordinal)}`;
  return html("span", { class: names, role: "img", "aria-label": label }, t.number(ordinal));
}

/** @param {Translator} t @param {GameJson} game @param {number} seat @param {Node} [place] */
function player(t, game, seat, place) {
  const name = html("bdi", {}, seatName(t, game, seat));
  return html("div", { class: "rank" }, place, seatMark(game, seat), name, total(t, game, [seat]));
}

/** @param {Translator} t @param {GameJson} game @param {number[]} seats */
function total(t, game, seats) {
  const scores = game.state?.outcome?.scores;
  const sum = seats.reduce((points, seat) => points + (scores?.[seat] ?? 0), 0);
  return scores && html("b", {}, t.number(sum));
}

/** @type {(t: Translator, game: GameJson, team: number[], viewer: number | undefined) => HTMLElement} */
function teamRow(t, game, team, viewer) {
  const [first = 0] = team;
  const neutral = first % 2 ? "seat.teamB" : "seat.teamA";
  const own = team.includes(viewer ?? -1) ? "result.ownTeam" : "result.rivals";
  const name = html("strong", {}, t(viewer === undefined ? neutral : own));
  const head = html("div", { class: "rank" }, medal(t, game, first), name, total(t, game, team));
  const element = row(game, first, head, ...team.map((seat) => player(t, game, seat)));
  element.classList.add("team");
  return element;
}

/** Throws confetti over a table, and sweeps it up. @param {HTMLElement} table */
export async function celebrate(table) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const layer = table.appendChild(html("div", { class: "confetti" }));
  const fall = table.clientHeight + 40;
  /** @param {number} most */
  const about = (most) => (Math.random() * 2 - 1) * most;
  const falls = Array.from({ length: 72 }, (_, index) => {
    const scrap = layer.appendChild(html("i"));
    scrap.style.setProperty("left", `${50 + about(50)}%`);
    scrap.style.setProperty("background", `var(--${CONFETTI[index % CONFETTI.length]})`);
    const transform = [
      "translate(0, 0) rotate(0deg) rotateX(0deg)",
      `translate(${about(90)}px, ${fall}px) rotate(${about(700)}deg) rotateX(${about(1400)}deg)`,
    ];
    const timing = { delay: index * 20, duration: 2400 + about(700), easing: "ease-in" };
    return scrap.animate({ transform }, timing).finished;
  });
  await Promise.allSettled(falls);
  layer.remove();
}
