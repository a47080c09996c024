// The details of an analysis: its turning points, its figures and its advice.

/** @import { GameJson, SeatAnalysisJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */
/** @import { Roll, TurningPoint } from "./rolls.js" */

import { kindOf } from "../games/index.js";
import "../locales/en/review.js";
import { html } from "../shared/dom.js";
import { seatMark, seatName } from "../shared/words.js";
import { points } from "./rolls.js";

/** @param {Translator} t @param {number} chance */
const percent = (t, chance) => t.number(chance, { style: "percent" });

/**
 * What to say under the board just after a roll.
 * @param {Translator} t
 * @param {GameJson} game
 * @param {Roll} roll
 * @param {number | undefined} viewer The seat that the board is turned to.
 */
export function advice(t, game, roll, viewer) {
  const [name, best] = [seatName(t, game, roll.seat), percent(t, roll.rolled)];
  if (!roll.isFlawed) return t("review.roll", { name, from: percent(t, roll.before), to: best });
  const plays = roll.best.map((action) =>
    action.passTurn
      ? t("review.pass")
      : t("review.move", { move: kindOf(game).caption(t, game, action, roll.seat, viewer) }),
  );
  const facts = { name, plays, best, played: percent(t, roll.played) };
  return t(plays.length > 2 ? "review.arrows" : "review.better", facts);
}

/**
 * @param {Translator} t
 * @param {GameJson} game
 * @param {TurningPoint[]} turningPoints
 * @param {(version: number) => void} goTo
 */
export function turningPointList(t, game, turningPoints, goTo) {
  const items = turningPoints.map(({ roll, byPlay, from, to }, index) => {
    const what = byPlay ? "review.missed" : to > from ? "review.goodRoll" : "review.badRoll";
    const name = seatName(t, game, roll.seat);
    const words = t(what, { name, from: percent(t, from), to: percent(t, to) });
    const button = html(
      "button",
      { value: roll.version, onclick: () => goTo(roll.version) },
      html("b", {}, String(index + 1)),
      seatMark(game, roll.seat),
      html("span", {}, words),
    );
    return html("li", {}, button);
  });
  return items.length
    ? [html("h2", {}, t("review.turningPoints")), html("ol", { part: "turning-points" }, ...items)]
    : [];
}

/**
 * @param {Translator} t
 * @param {GameJson} game
 * @param {SeatAnalysisJson[]} summary
 */
export function seatTable(t, game, summary) {
  const headings = [
    t("review.player"),
    t("review.luck"),
    t("review.error"),
    t("review.mistakes"),
    t("review.blunders"),
  ];
  const rows = summary.map(({ luck, error, mistakes = 0, blunders = 0 }, seat) => {
    const signed = t.number(points(luck), { signDisplay: "exceptZero" }).replace("-", "−");
    return html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        seatMark(game, seat),
        " ",
        html("bdi", {}, seatName(t, game, seat)),
      ),
      html("td", {}, signed),
      ...[points(error), mistakes, blunders].map((each) => html("td", {}, t.number(each))),
    );
  });
  const head = html("tr", {}, ...headings.map((each) => html("th", { scope: "col" }, each)));
  return [
    html("h2", {}, t("review.players")),
    html("table", { part: "players" }, html("thead", {}, head), html("tbody", {}, ...rows)),
    html("p", { class: "muted" }, t("review.key")),
  ];
}
