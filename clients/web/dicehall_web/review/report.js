// An analysis in words.

/** @import { GameJson, SeatAnalysisJson } from "dicehall/v1" */
/** @import { Roll, TurningPoint } from "./rolls.js" */

import { html } from "../shared/dom.js";
import { count } from "../shared/grammar.js";
import { moveWords, seatMark, seatName } from "../shared/words.js";

/** @param {number | string | undefined} chance */
const points = (chance) => Math.round(100 * Number(chance ?? 0));
/** @param {number} chance */
const percent = (chance) => `${points(chance)}%`;

/**
 * One sentence about the viewer's seat, or for a spectator the winner's.
 * @param {GameJson} game
 * @param {SeatAnalysisJson[]} summary
 * @param {number | undefined} viewer
 */
export function verdict(game, summary, viewer) {
  const seat = viewer ?? game.state?.outcome?.ranking?.[0] ?? 0;
  const whose = seat === viewer ? "your" : `${seatName(game, seat)}’s`;
  const [luck, error] = [points(summary[seat]?.luck), points(summary[seat]?.error)];
  if (!summary[seat]?.faces?.some(Boolean)) return "There was no roll to weigh for this seat.";
  const size = count(Math.abs(luck), "percentage point");
  const dice = luck < 0 ? `took ${size} off` : `added ${size} to`;
  const lead = Math.abs(luck) - error;
  let judgement = `${lead > 0 ? "luck" : "play"} counted for more`;
  if (Math.abs(lead) <= 2) judgement = "luck and play counted about the same";
  const moves = `the moves gave away ${error || "none"}`;
  return `The dice ${dice} ${whose} chance of winning and ${moves}, so ${judgement}.`;
}

/**
 * What to say under the board just after a roll.
 * @param {GameJson} game
 * @param {Roll} roll
 */
export function advice(game, roll) {
  const name = seatName(game, roll.seat);
  if (!roll.isFlawed) {
    return `This roll took ${name}’s chance from ${percent(roll.before)} to ${percent(roll.rolled)}.`;
  }
  const moves = roll.best.map((action) =>
    action.passTurn ? "pass" : `move ${moveWords(game, action)}`,
  );
  const best = moves.length > 2 ? "follow the arrows" : moves.join(" and ");
  const chances = `${percent(roll.rolled)}, where the play made left ${percent(roll.played)}`;
  return `It was better to ${best}. That keeps ${name}’s chance at ${chances}.`;
}

/**
 * @param {GameJson} game
 * @param {TurningPoint[]} turningPoints
 * @param {(version: number) => void} goTo
 */
export function turningPointList(game, turningPoints, goTo) {
  const items = turningPoints.map(({ roll, byPlay, from, to }, index) => {
    const what = byPlay ? "missed a better move" : `had ${to > from ? "a good" : "a bad"} roll`;
    const words = ` ${what}: ${percent(from)} to ${percent(to)}`;
    const button = html(
      "button",
      { value: roll.version, onclick: () => goTo(roll.version) },
      html("b", {}, String(index + 1)),
      seatMark(game, roll.seat),
      html("span", {}, html("bdi", {}, seatName(game, roll.seat)), words),
    );
    return html("li", {}, button);
  });
  return items.length ? [html("h2", {}, "Turning points"), html("ol", {}, ...items)] : [];
}

/**
 * @param {GameJson} game
 * @param {SeatAnalysisJson[]} summary
 */
export function seatTable(game, summary) {
  const headings = ["Player", "Luck", "Error", "Mistakes", "Blunders"];
  const rows = summary.map(({ luck, error, mistakes = 0, blunders = 0 }, seat) => {
    const signed = `${points(luck) > 0 ? "+" : ""}${points(luck)}`.replace("-", "−");
    return html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        seatMark(game, seat),
        " ",
        html("bdi", {}, seatName(game, seat)),
      ),
      ...[signed, points(error), mistakes, blunders].map((each) => html("td", {}, String(each))),
    );
  });
  const head = html("tr", {}, ...headings.map((each) => html("th", { scope: "col" }, each)));
  const key =
    "Luck and error are in percentage points of the chance of winning, as the expert bot judges" +
    " it. A mistake costs 2 or more, and a blunder 4 or more. Fair dice average no luck.";
  return [
    html("h2", {}, "The players"),
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows)),
    html("p", { class: "muted" }, key),
    html("a", { href: `verify${location.hash}` }, "Check that the dice were fair"),
  ];
}
