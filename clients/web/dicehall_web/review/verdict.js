// What decided a game, in a few sentences. They compare the rounded figures that the review's
// table shows, so that the two cannot disagree.

/** @import { GameJson, SeatAnalysisJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */
/** @import { Event } from "../replay/format.js" */

import "../locales/en/review.js";
import { kindOf } from "../games/index.js";
import { describeOutcome, seatName } from "../shared/words.js";
import { points } from "./rolls.js";

/** @typedef {"board" | "points" | "time" | "resignation"} Way */
/**
 * A player, or two partners. More is better in both `dice` and `play`.
 * @typedef {{seats: number[], names: string[], dice: number, play: number, hasRolled: boolean, isJudged: boolean, hasWon: boolean}} Side
 */

/** A smaller gap, in percentage points, is within the error of the expert's estimates. */
const CLEAR = 3;
/** A side's play is not judged if more than this share of a seat's moves were made for it. */
const MOST_MADE_FOR = 0.25;
/** @type {Record<string, Way>} */
const LEAVING = { END_REASON_TIMED_OUT: "time", END_REASON_RESIGNED: "resignation" };

/**
 * The result, and then the sentences that explain it.
 * @param {Translator} t
 * @param {GameJson} game
 * @param {SeatAnalysisJson[]} summary
 * @param {number | undefined} viewer
 * @param {number[]} standIns
 */
export function verdict(t, game, summary, viewer, standIns) {
  const sides = sidesOf(t, game, summary, standIns);
  const own = sides.find(({ seats }) => seats.includes(viewer ?? -1));
  const winners = sides.filter((side) => side.hasWon);
  const way = wayOf(game, viewer);
  const result = resultOf(t, game, way, own, winners);

  const first = game.state?.outcome?.ranking?.[0] ?? 0;
  const subject = own ?? sides.find(({ seats }) => seats.includes(first));
  const rivals = sides.filter((side) => side !== subject && side.hasRolled);
  if (!subject?.hasRolled || !rivals.length) return [result, t("verdict.fewRolls")];
  const who = own?.seats.length === 1 ? "you" : "they";
  const judged = subject.isJudged ? rivals.filter((side) => side.isJudged) : [];
  const [winner, ...sharers] = winners;
  return [
    result,
    compare(t, "dice", who, subject, rivals),
    judged.length > 0 && compare(t, "play", who, subject, judged),
    standIns.length > 0 &&
      t("verdict.standIn", { names: standIns.map((seat) => seatName(t, game, seat)) }),
    winner && !sharers.length && cause(t, way, winner, subject, rivals),
  ].flatMap((sentence) => sentence || []);
}

/**
 * The seats for which a clock or a stand-in made many moves, which the analysis does not judge.
 * @param {Event[]} events
 */
export function standInsOf(events) {
  const played = events.slice(events.findIndex((event) => event.start) + 1);
  const seats = new Set(played.flatMap(({ seat }) => seat ?? []));
  return [...seats].sort().filter((seat) => {
    const own = played.filter((event) => event.seat === seat);
    const takenAt = own.find((event) => event.seat_change)?.version ?? Infinity;
    const moves = own.filter((event) => event.move || event.skip);
    const madeFor = moves.filter(
      ({ cause, version }) => cause === "timeout" || (cause === "bot" && version > takenAt),
    );
    return madeFor.length > MOST_MADE_FOR * moves.length;
  });
}

/** @type {(t: Translator, game: GameJson, summary: SeatAnalysisJson[], standIns: number[]) => Side[]} */
function sidesOf(t, game, summary, standIns) {
  const pairs = kindOf(game).hasPartners(game) && [0, 1].map((seat) => [seat, seat + 2]);
  return (pairs || summary.map((_, seat) => [seat])).map((seats) => ({
    seats,
    names: seats.map((seat) => seatName(t, game, seat)),
    dice: sum(seats.map((seat) => points(summary[seat]?.luck))),
    play: -sum(seats.map((seat) => points(summary[seat]?.error))),
    hasRolled: seats.some((seat) => summary[seat]?.faces?.some(Boolean)),
    isJudged: !seats.some((seat) => standIns.includes(seat)),
    hasWon: seats.some((seat) => game.state?.outcome?.winnerSeats?.includes(seat)),
  }));
}

/** How the game was settled, as far as the viewer goes. @type {(game: GameJson, viewer?: number) => Way} */
function wayOf(game, viewer) {
  const { reason = "", winnerSeats = [] } = game.state?.outcome ?? {};
  const left = LEAVING[game.seats?.[viewer ?? -1]?.leftReason ?? ""];
  // In a game for places, the winner has finished before whatever ends the game.
  const haveFinished = winnerSeats.every((seat) => kindOf(game).standing(game, seat).place);
  const isOnBoard = haveFinished || reason === "END_REASON_WON";
  return left ?? (isOnBoard ? "board" : (LEAVING[reason] ?? "points"));
}

/** @type {(t: Translator, game: GameJson, way: Way, own: Side | undefined, winning: Side[]) => string} */
function resultOf(t, game, way, own, winning) {
  const winners = winning.flatMap((side) => side.names);
  if (!winners.length) return describeOutcome(t, game);
  if (winning.length > 1 && (!own || own.hasWon)) return t("verdict.shared", { winners });
  if (!own) return t(`verdict.watched.${way}`, { winners, count: winners.length });
  const who = own.seats.length > 1 ? "team" : "you";
  return t(`verdict.${own.hasWon ? "won" : "lost"}.${who}.${way}`, { winners });
}

/** @type {(t: Translator, what: "dice" | "play", who: "you" | "they", subject: Side, rivals: Side[]) => string} */
function compare(t, what, who, subject, rivals) {
  /** @param {(lead: number) => boolean} holds */
  const named = (holds) =>
    rivals.filter((rival) => holds(subject[what] - rival[what])).flatMap((rival) => rival.names);
  const [behind, ahead] = [named((lead) => lead >= CLEAR), named((lead) => lead <= -CLEAR)];
  const how = behind.length ? (ahead.length ? "mixed" : "better") : ahead.length ? "worse" : "same";
  const { names } = subject;
  const values = { names, count: names.length, behind, ahead, others: named(() => true) };
  return t(`verdict.${what}.${who}.${how}`, values);
}

/**
 * Weighs the winner against a viewer who lost, or else against the mean of all the others.
 * @type {(t: Translator, way: Way, winner: Side, subject: Side, rivals: Side[]) => string | false}
 */
function cause(t, way, winner, subject, rivals) {
  if (way === "time" || way === "resignation") return t(`verdict.by.${way}`);
  const losers = subject === winner ? rivals : [subject];
  if (!winner.hasRolled || ![winner, ...losers].every((side) => side.isJudged)) return false;
  /** @param {"dice" | "play"} what */
  const lead = (what) => winner[what] - sum(losers.map((side) => side[what])) / losers.length;
  const [dice, play] = [lead("dice"), lead("play")];
  if (Math.max(dice, play) < CLEAR || dice + play <= 0) return t("verdict.unclear");
  const isBoth = Math.min(dice, play) >= Math.max(CLEAR, dice / 2, play / 2);
  const what = isBoth ? "both" : dice > play ? "dice" : "play";
  return t(`verdict.${subject === winner ? "win" : "loss"}.${what}`, { winners: winner.names });
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
