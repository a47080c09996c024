// How seats are named and marked, and what happened in plain sentences.

/** @import { GameEventJson, GameJson } from "dicehall/v1" */
/** @import { PlainKey, Translator } from "../locales/types.js" */

import { kindOf } from "../games/index.js";
import { inkOn, SHAPES } from "./colors.js";
import { svg } from "./dom.js";

/** A sentence may depend on what came before it in its turn. */
export const EVENTS_KEPT = 40;

/** @type {PlainKey[]} By seat. */
const BOT_NAMES = ["bot.0", "bot.1", "bot.2", "bot.3", "bot.4", "bot.5"];

/** @param {GameJson} game @param {number} seat */
export const seatColor = (game, seat) => kindOf(game).color(game, seat);

/** Ready to stand in a sentence. @type {(t: Translator, game: GameJson, seat: number) => string} */
export function seatName(t, game, seat) {
  const color = t(`color.${seatColor(game, seat)}`);
  const capital = color.replace(/\p{L}/u, (letter) => letter.toLocaleUpperCase(t.language));
  const { displayName = "", bot, replacedBy } = game.seats?.[seat] ?? {};
  // A bot that only stands in for a person goes by that person's name.
  const botName = bot && replacedBy !== "CAUSE_TIMEOUT" && BOT_NAMES[seat];
  return t.isolate(displayName.trim()) || (botName ? t(botName) : capital);
}

/** A seat's piece in small, to stand by its name. @param {GameJson} game @param {number} seat */
export function seatMark(game, seat) {
  const color = seatColor(game, seat);
  const disc = svg("circle", { r: 15, stroke: "#888a", "stroke-width": 1.5 });
  disc.style.setProperty("fill", `var(--${color})`);
  return svg(
    "svg",
    { class: "mark", viewBox: "-16 -16 32 32", width: 24, height: 24, "aria-hidden": "true" },
    disc,
    svg("path", { d: SHAPES[color], fill: inkOn(color) }),
  );
}

/** No move follows it, so its roll is over. @param {GameEventJson} event */
export const isStuck = ({ nextActionType }) => nextActionType !== "ACTION_TYPE_MOVE";

/**
 * From an event's roll to the event itself. It is empty if the events do not reach back to that roll.
 * @param {GameEventJson} event @param {GameEventJson[]} events
 */
export function rollSoFar({ version = 0 }, events) {
  const plays = events.filter((each) => (each.version ?? 0) <= version && isPlay(each));
  const start = plays.map(({ action }) => !!action?.roll).lastIndexOf(true);
  return start < 0 ? [] : plays.slice(start);
}

/** A roll, a move or a pass. @param {GameEventJson} event */
export const isPlay = ({ action }) =>
  !!action && !action.resign && !action.ready && !action.takeSeatBack;

/**
 * The game with the names that its seats had at an event. A name that is no longer known is left out.
 * @param {GameJson} game @param {GameEventJson} event @param {GameEventJson[]} events
 */
function namedAt(game, { version = 0 }, events) {
  const seats = game.seats?.map((now, seat) => {
    const changes = events.filter(
      (each) => each.seatChange && !each.imported && (each.seat ?? 0) === seat,
    );
    const later = changes.filter((each) => (each.version ?? 0) > version);
    // A stand-in, and a player who comes back, leave the name as it is.
    const keepsName = (/** @type {GameEventJson} */ { cause, nextSeat }) =>
      cause === "CAUSE_TIMEOUT" || (cause === "CAUSE_PLAYER" && nextSeat !== undefined);
    if (!now.open && later.every(keepsName)) return now;
    return changes[changes.length - later.length - 1]?.seatChange ?? {};
  });
  return { ...game, seats };
}

/**
 * @param {Translator} t
 * @param {GameJson} latest The game at the event's version, or any later one.
 * @param {GameEventJson} event
 * @param {GameEventJson[]} events An unbroken run that holds it, and ends at the game's version.
 * @param {number | undefined} viewer The seat that the board is turned to.
 */
export function describeEvent(t, latest, event, events, viewer) {
  const game = namedAt(latest, event, events);
  const { action, seatChange, seat = 0 } = event;
  const name = seatName(t, game, seat);
  const late = event.cause === "CAUSE_TIMEOUT";
  if (event.stop) return t(ENDINGS[event.stop.reason ?? ""] ?? "end.stopped");
  if (event.skip) return t("event.skipped", { name });
  if (event.start) return t("event.start");
  if (action?.ready) return t("event.ready", { name });
  // Nobody is on turn before the start, or after the event that ends the game.
  const endsGame = game.state?.outcome && event.version === game.state.version;
  const isEarly = event.nextSeat === undefined && !endsGame;
  if (action?.resign && isEarly) return t("event.leaves", { name });
  if (seatChange) {
    const color = t(`color.${seatColor(game, seat)}`);
    const holder = t.isolate(seatChange.displayName?.trim() ?? "");
    if (seatChange.open) return t("event.open", { color });
    if (isEarly && event.cause === "CAUSE_PLAYER") {
      return holder ? t("event.joins", { name: holder }) : t("event.guestJoins");
    }
    if (late) return t("event.replaced", { name });
    if (event.cause === "CAUSE_PLAYER") return t("event.returns", { name });
    if (holder) return t("event.nowPlays", { name: holder, color });
    return t(seatChange.bot ? "event.botPlays" : "event.strangerPlays", { color });
  }
  if (!action) return "";
  if (action.resign) return t(late ? "event.out" : "event.resigns", { name });
  if (action.takeSeatBack) return t("event.returns", { name });
  const sentence = kindOf(game).tell(t, game, event, events, viewer).filter(Boolean).join(" ");
  return late ? t("event.late", { sentence }) : sentence;
}

/** @type {Record<string, PlainKey>} */
const ENDINGS = {
  END_REASON_STALEMATE: "end.stalemate",
  END_REASON_LENGTH_LIMIT: "end.tooLong",
  END_REASON_CANCELLED: "end.cancelled",
  END_REASON_ABANDONED: "end.abandoned",
  END_REASON_TURN_LIMIT: "end.turnLimit",
  END_REASON_TIME_UP: "end.timeUp",
  END_REASON_NO_SHOW: "end.noShow",
};

/** @type {Record<string, "end.resigned" | "end.onTime">} */
const WINS = { END_REASON_RESIGNED: "end.resigned", END_REASON_TIMED_OUT: "end.onTime" };

/** Empty while the game goes on. @param {Translator} t @param {GameJson} game */
export function describeOutcome(t, game) {
  const outcome = game.state?.outcome;
  if (!outcome) return "";
  const { reason = "", winnerSeat, winnerSeats = [] } = outcome;
  const names = winnerSeats.map((seat) => seatName(t, game, seat));
  const isShared = names.length > 1 && winnerSeat === undefined;
  // When the others play on for places, the way that the last of them leaves does not win the game.
  const { hasPartners, standing } = kindOf(game);
  const hasFinished = !hasPartners(game) && standing(game, winnerSeat ?? 0).place === 1;
  const wins = (!hasFinished && WINS[reason]) || "end.wins";
  const result = names.length
    ? t(isShared ? "end.shared" : wins, { names, count: names.length })
    : t(reason === "END_REASON_STALEMATE" ? "end.draw" : "end.nobody");
  return ENDINGS[reason] ? `${t(ENDINGS[reason])} ${result}` : result;
}
