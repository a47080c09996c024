// What a move or a roll of Ludo did, in a player's words.

/** @import { ActionJson, GameEventJson, GameJson, LudoMoveJson, LudoRulesJson } from "dicehall/v1" */
/** @import { Translator } from "../../locales/types.js" */

import "../../locales/en/ludo.js";
import { seatName } from "../../shared/words.js";
import { armOf, boardOf, numberOf, YARD } from "./squares.js";

/**
 * Such as "step 12", or "square 34" where they have numbers.
 * @type {(t: Translator, rules: LudoRulesJson, seat: number, progress: number) => string}
 */
export function placeWords(t, rules, seat, progress) {
  const board = boardOf(rules);
  const home = progress - board.lastOnRing;
  if (!board.firstNumber) return t("ludo.step", { number: progress });
  if (home > 0) return t("ludo.homeSquare", { number: home });
  const number = numberOf(board, board.routes[armOf(rules, seat)]?.[progress] ?? 0);
  return t("ludo.square", { number });
}

/** @param {LudoMoveJson} move */
function wayOf({ verbs = [], path, toProgress, bounces }) {
  if (verbs.includes("LUDO_VERB_ASCEND")) return "goal";
  if (verbs.includes("LUDO_VERB_BORN")) return "out";
  return bounces ? "bounce" : path?.length ? "by" : toProgress ? "to" : "on";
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
  const move = t(`ludo.move.${wayOf(ludoMove)}`, facts);
  return facts.victim ? t("ludo.move.capture", { ...facts, move }) : move;
}

/**
 * It says only what the events prove.
 * @param {Translator} t
 * @param {GameJson} game
 * @param {GameEventJson} event
 * @param {GameEventJson[]} events An unbroken run that holds it, and ends at the game's version.
 */
export function tell(t, game, event, events) {
  const rules = game.rules?.ludo ?? {};
  const { seat = 0, action: { roll, ludoMove: move } = {}, nextSeat, nextActionType } = event;
  const name = seatName(t, game, seat);
  const isStuck = nextActionType === "ACTION_TYPE_ROLL";
  const isParchis = boardOf(rules).name === "parchis";
  if (rules.threeTries && roll && !isSix(event) && isStuck && nextSeat === seat) {
    return t("ludo.triesAgain", { name, dice: roll.dice ?? [] });
  }
  if (isParchis && isThirdSix(event)) {
    const token = sentBack(rules, event, events);
    if (token === undefined) return t("ludo.thirdSix", { name });
    return t("ludo.thirdSixBack", { name, token: (token % 4) + 1 });
  }
  if (!move) return undefined;
  const facts = factsOf(t, game, move);
  let clause = t(`ludo.moved.${wayOf(move)}`, facts);
  if (facts.victim) clause = t("ludo.moved.capture", { ...facts, clause });
  if (!isParchis) return t("ludo.moved.end", { clause });

  const cause = turnBefore(event, events).at(-1);
  const [spent, bonus] = [bonusOf(cause?.action?.ludoMove), bonusOf(move)];
  if (move.dieIndex) {
    clause = t(spent ? "ludo.moved.with" : "ludo.moved.withBonus", { clause, bonus: spent });
  } else if (cause && isSix(cause) && inYard(game, event, events) === 0) {
    clause = t("ludo.moved.seven", { clause });
  }
  if (bonus && nextActionType === "ACTION_TYPE_MOVE")
    return t("ludo.moved.earns", { clause, bonus });
  const isLost = bonus && isStuck && !game.state?.ludo?.players?.[seat]?.place;
  return t(isLost ? "ludo.moved.loses" : "ludo.moved.end", { clause, bonus });
}

/** The move that a kill or a goal earns in Parchís. @param {LudoMoveJson} [move] */
export const bonusOf = ({ verbs = [] } = {}) =>
  verbs.includes("LUDO_VERB_KILL") ? 20 : verbs.includes("LUDO_VERB_ASCEND") ? 10 : 0;

/** @param {GameEventJson} event */
const isSix = ({ action }) => action?.roll?.dice?.[0] === 6;

/** Any other 6 keeps the turn. @param {GameEventJson} event */
const isThirdSix = (event) => isSix(event) && event.nextSeat !== (event.seat ?? 0);

/** The rolls and moves of an event's turn so far. @param {GameEventJson} event @param {GameEventJson[]} events */
function turnBefore({ version = 0, seat = 0 }, events) {
  const earlier = events.filter((other) => (other.version ?? 0) < version);
  const turn = earlier.slice(
    earlier.map(({ nextSeat }) => nextSeat === seat).lastIndexOf(false) + 1,
  );
  return turn.filter(
    (other) => (other.seat ?? 0) === seat && (other.action?.roll || other.action?.ludoMove),
  );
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
