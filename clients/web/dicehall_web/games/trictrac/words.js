// What a move or a roll of Tric-Trac did, and the rule behind it, in a player's words.

/** @import { GameEventJson, GameJson, TricTracMoveJson } from "dicehall/v1" */
/** @import { Translator } from "../../locales/types.js" */
/** @import { Kind } from "../kind.js" */

import "../../locales/en/trictrac.js";
import { isStuck, rollSoFar, seatName } from "../../shared/words.js";

/** The point of a checker that has left the board. */
export const OFF = 25;

/** The board numbers its points from the viewer's start. @type {(point: number, seat: number, viewer?: number) => number} */
export const seenPoint = (point, seat, viewer) =>
  seat === (viewer === 1 ? 1 : 0) ? point : OFF - point;

/** @type {(move: TricTracMoveJson) => "off" | "in" | "back" | "on"} */
const wayOf = ({ fromPoint: from = 0, toPoint: to = 0 }) =>
  to === OFF ? "off" : !from ? "in" : to < from ? "back" : "on";

/** @param {TricTracMoveJson} move @param {number} seat @param {number} [viewer] */
const pointsOf = ({ fromPoint = 0, toPoint = 0 }, seat, viewer) => ({
  from: seenPoint(fromPoint, seat, viewer),
  to: seenPoint(toPoint, seat, viewer),
});

/** Every step of a roll, in the order of play. @param {GameJson} game @param {number[]} dice */
function stepsOf(game, dice) {
  const [low, high] = [Math.min(...dice), Math.max(...dice)];
  if (low === 1 && high === 2) return [1, 1, 2, 2, 5, 5, 6, 6];
  if (low !== high) return [low, high];
  const last = game.rules?.tricTrac?.oppositeDoubles ? 7 - low : low;
  return [low, low, last, last];
}

/**
 * The steps that an event left unplayed, if it ended its roll.
 * @param {GameJson} game @param {GameEventJson} event @param {GameEventJson[]} events
 */
function lostSteps(game, event, events) {
  const [first, ...rest] = rollSoFar(event, events);
  const dice = first?.action?.roll?.dice;
  if (!dice || event.nextActionType !== "ACTION_TYPE_ROLL" || event.action?.passTurn) return [];
  return stepsOf(game, dice).slice(rest.length);
}

/** @param {GameEventJson} event */
const earnsRoll = (event) => isStuck(event) && event.nextSeat === (event.seat ?? 0);

/** @type {Kind["caption"]} */
export function caption(t, _game, { tricTracMove: played = {} }, seat, viewer) {
  const move = t(`trictrac.move.${wayOf(played)}`, pointsOf(played, seat, viewer));
  return played.hit ? t("trictrac.move.hit", { move }) : move;
}

/** @type {Kind["tell"]} */
export function tell(t, game, event, events, viewer) {
  const { seat = 0, action: { roll, tricTracMove: move } = {} } = event;
  const name = seatName(t, game, seat);
  const lost = lostSteps(game, event, events);
  const loss = lost[0] && t("trictrac.lost", { step: lost[0], count: lost.length });
  if (roll) {
    const { dice = [] } = roll;
    const key = stepsOf(game, dice).length === 8 ? "trictrac.rollsTricTrac" : "event.rolls";
    return [t(key, { name, dice }), loss];
  }
  if (!move) return [t("trictrac.passes", { name })];
  return [
    t(`trictrac.moved.${wayOf(move)}`, { name, ...pointsOf(move, seat, viewer) }),
    move.hit && t("trictrac.hits"),
    loss,
    earnsRoll(event) && t("trictrac.again"),
  ];
}

/** @type {NonNullable<Kind["tip"]>} */
export function tip(t, game, events, seat) {
  const { turnSeat, tricTrac: { steps = [] } = {} } = game.state ?? {};
  if (turnSeat === seat && steps.length) return stepTip(t, game);
  const last = events.filter((event) => (event.seat ?? 0) === seat).at(-1);
  if (!last?.action) return "";
  if (turnSeat === seat)
    return last.action.tricTracMove && earnsRoll(last) ? t("trictrac.tip.again") : "";
  const lost = lostSteps(game, last, events);
  return lost[0] ? t("trictrac.tip.lost", { step: lost[0], count: lost.length }) : "";
}

/** The rule that shapes the step which is due. @param {Translator} t @param {GameJson} game */
function stepTip(t, game) {
  const { legalActions = [], tricTrac: { dice = [], steps = [] } = {} } = game.state ?? {};
  const [step = 0, next] = steps;
  const whole = stepsOf(game, dice);
  if (legalActions.some(({ passTurn }) => passTurn)) return t("trictrac.tip.pass", { step });
  if (legalActions.some(({ tricTracMove: move }) => move && wayOf(move) === "back")) {
    return t("trictrac.tip.back", { step });
  }
  if (whole.length === 8) return t("trictrac.tip.tricTrac");
  if (whole.length === 2) return next ? t("trictrac.tip.smaller", { step, next }) : "";
  const [first = 0, , opposite = 0] = whole;
  return t(first === opposite ? "trictrac.tip.double" : "trictrac.tip.opposite", {
    step: first,
    opposite,
  });
}

/** @type {Kind["modeOf"]} */
export function modeOf(t, game) {
  const { allHomeToBearOff, oppositeDoubles, rollAgain, enterAllFirst } =
    game.rules?.tricTrac ?? {};
  const isTraditional = oppositeDoubles && rollAgain && enterAllFirst;
  const isChanged =
    allHomeToBearOff || (!isTraditional && (oppositeDoubles || rollAgain || enterAllFirst));
  return [
    isTraditional ? t("trictrac.traditional") : !isChanged && t("trictrac.standard"),
    isChanged && t("mode.house"),
  ];
}
