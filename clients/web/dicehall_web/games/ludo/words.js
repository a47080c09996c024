// What a move or a roll of Ludo did, in a player's words.

/** @import { ActionJson, GameEventJson, GameJson, LudoMoveJson, LudoRulesJson } from "dicehall/v1" */
/** @import { Translator } from "../../locales/types.js" */
/** @import { Kind } from "../kind.js" */

import "../../locales/en/ludo.js";
import { isPlay, isStuck, rollSoFar, seatName } from "../../shared/words.js";
import { armOf, boardOf, numberOf, YARD } from "./squares.js";

/**
 * Such as "step 12", or "square 34" where they have numbers.
 * @type {(t: Translator, rules: LudoRulesJson, seat: number, progress: number) => string}
 */
export function placeWords(t, rules, seat, progress) {
  const board = boardOf(rules);
  const home = progress - board.lastOnRing;
  // The square before the start, which a token reaches only by passing its home column, comes after the goal.
  const step = progress > board.goal ? board.lastOnRing + 1 : progress;
  if (!board.firstNumber) return t("ludo.step", { number: step });
  if (home > 0) return t("ludo.homeSquare", { number: home });
  const number = numberOf(board, board.routes[armOf(rules, seat)]?.[progress] ?? 0);
  return t("ludo.square", { number });
}

/** @param {LudoMoveJson} move @param {number} count The squares that it goes, or 0 if that is not known. */
function wayOf({ verbs = [], bounces }, count) {
  if (verbs.includes("LUDO_VERB_ASCEND")) return "goal";
  if (verbs.includes("LUDO_VERB_BORN")) return "out";
  return bounces ? "bounce" : count ? "by" : "to";
}

/** What the words for a move can name. @param {Translator} t @param {GameJson} game @param {LudoMoveJson} move */
function factsOf(t, game, { tokenId = 0, path = [], killedTokenId, toProgress = 0 }) {
  return {
    name: seatName(t, game, tokenId >> 2),
    token: (tokenId % 4) + 1,
    count: path.length,
    place: placeWords(t, game.rules?.ludo ?? {}, tokenId >> 2, toProgress),
    victim: killedTokenId === undefined ? "" : seatName(t, game, killedTokenId >> 2),
  };
}

/** @type {(t: Translator, game: GameJson, action: ActionJson) => string} */
export function caption(t, game, { ludoMove = {} }) {
  const facts = factsOf(t, game, ludoMove);
  const move = t(`ludo.move.${wayOf(ludoMove, facts.count)}`, facts);
  return facts.victim ? t("ludo.move.capture", { ...facts, move }) : move;
}

/** It says only what the events prove. @type {Kind["tell"]} */
export function tell(t, game, event, events) {
  const move = event.action?.ludoMove;
  if (!move) return tellRoll(t, game, event, events);
  const board = boardOf(game.rules?.ludo ?? {});
  const facts = factsOf(t, game, move);
  // Where squares have no numbers, a player can follow only how far a token went.
  if (!board.firstNumber) {
    facts.count ||= rollSoFar(event, events)[0]?.action?.roll?.dice?.[move.dieIndex ?? 0] ?? 0;
  }
  return [
    t(`ludo.moved.${wayOf(move, facts.count)}`, facts),
    facts.victim && t("ludo.captures", facts),
    ...(board.name === "parchis" ? tellParchis(t, game, event, events) : []),
  ];
}

/** @type {Kind["tell"]} */
function tellRoll(t, game, event, events) {
  const rules = game.rules?.ludo ?? {};
  const { seat = 0, nextSeat } = event;
  const facts = { name: seatName(t, game, seat), dice: event.action?.roll?.dice ?? [] };
  if (isThirdSix(event)) {
    const token = boardOf(rules).name === "parchis" ? sentBack(rules, event, events) : undefined;
    return [
      t("event.rolls", facts),
      surprise(t, event),
      token !== undefined && t("ludo.sentBack", { token: (token % 4) + 1 }),
    ];
  }
  if (!isStuck(event)) return [t("event.rolls", facts)];
  const again = nextSeat === seat && t(isSix(event) ? "ludo.sixAgain" : "ludo.triesAgain");
  return [t("ludo.stuck", facts), again];
}

/** @type {NonNullable<Kind["surprise"]>} */
export const surprise = (t, event) =>
  isThirdSix(event) ? t("ludo.thirdSix", { count: event.action?.roll?.dice?.length ?? 1 }) : "";

/** What a move of Parchís spent and earned. @type {Kind["tell"]} */
function tellParchis(t, game, event, events) {
  const { seat = 0, action: { ludoMove: move = {} } = {} } = event;
  const cause = turnBefore(event, events).at(-1);
  const [spent, bonus] = [bonusOf(cause?.action?.ludoMove), bonusOf(move)];
  const isSeven = cause && isSix(cause) && inYard(game, event, events) === 0;
  // A seat that has finished earns nothing, and its last move is the one that did it.
  const isLast = !events.some(
    (later) =>
      (later.version ?? 0) > (event.version ?? 0) && (later.seat ?? 0) === seat && isPlay(later),
  );
  const finishes = isLast && game.state?.ludo?.players?.[seat]?.place;
  return [
    spent && t("ludo.bonusSpent", { bonus: spent }),
    isSeven && t("ludo.seven"),
    bonus && !finishes && t(isStuck(event) ? "ludo.bonusLost" : "ludo.bonus", { bonus }),
  ];
}

/** The move that a kill or a goal earns in Parchís. @param {LudoMoveJson} [move] */
export const bonusOf = ({ verbs = [] } = {}) =>
  verbs.includes("LUDO_VERB_KILL") ? 20 : verbs.includes("LUDO_VERB_ASCEND") ? 10 : 0;

/** @param {GameEventJson} event */
const isSix = ({ action }) => !!action?.roll?.dice?.includes(6);

/** Any other 6 keeps the turn. @param {GameEventJson} event */
const isThirdSix = (event) => isSix(event) && event.nextSeat !== (event.seat ?? 0);

/** The rolls and moves of an event's turn so far. @param {GameEventJson} event @param {GameEventJson[]} events */
function turnBefore({ version = 0, seat = 0 }, events) {
  const earlier = events.filter((other) => (other.version ?? 0) < version);
  const turn = earlier.slice(
    earlier.map(({ nextSeat }) => nextSeat === seat).lastIndexOf(false) + 1,
  );
  return turn.filter((other) => (other.seat ?? 0) === seat && isPlay(other));
}

/** @param {LudoRulesJson} rules @param {GameEventJson} thirdSix @param {GameEventJson[]} events */
function sentBack(rules, thirdSix, events) {
  const moves = turnBefore(thirdSix, events).flatMap(({ action }) => action?.ludoMove ?? []);
  const { tokenId = 0, toProgress = 0 } = moves.at(-1) ?? {};
  return moves.length && toProgress <= boardOf(rules).lastOnRing ? tokenId : undefined;
}

/** How many tokens a mover had in the yard, counted back from now. @param {GameJson} game @param {GameEventJson} event @param {GameEventJson[]} events */
function inYard(game, { seat = 0, version = 0 }, events) {
  const own = game.state?.ludo?.tokens?.slice(seat * 4, seat * 4 + 4) ?? [];
  let waiting = own.filter(({ progress }) => progress === YARD).length;
  for (const later of events.filter((other) => (other.version ?? 0) >= version)) {
    const { verbs, killedTokenId } = later.action?.ludoMove ?? {};
    const lost = isThirdSix(later)
      ? sentBack(game.rules?.ludo ?? {}, later, events)
      : killedTokenId;
    if (lost !== undefined && lost >> 2 === seat) waiting--;
    if ((later.seat ?? 0) === seat && verbs?.includes("LUDO_VERB_BORN")) waiting++;
  }
  return waiting;
}
