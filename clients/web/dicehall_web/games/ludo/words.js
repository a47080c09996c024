// What a move or a roll of Ludo did, in a player's words.

/** @import { GameEventJson, GameJson, LudoMoveJson, LudoRulesJson } from "dicehall/v1" */

import { count } from "../../shared/grammar.js";
import { armOf, boardOf, numberOf, YARD } from "./squares.js";

/** Such as "step 12", or "square 34" where they have numbers. @param {LudoRulesJson} rules @param {number} seat @param {number} progress */
export function placeWords(rules, seat, progress) {
  const board = boardOf(rules);
  if (!board.firstNumber) return `step ${progress}`;
  if (progress > board.lastOnRing) return `home square ${progress - board.lastOnRing}`;
  return `square ${numberOf(board, board.routes[armOf(rules, seat)]?.[progress] ?? 0)}`;
}

/** @param {LudoRulesJson} rules @param {LudoMoveJson} move @param {(seat: number) => string} nameOf */
export function moveWords(rules, move, nameOf) {
  const { tokenId = 0, verbs = [], path = [], killedTokenId, toProgress = 0 } = move;
  const place = placeWords(rules, tokenId >> 2, toProgress);
  let way = path.length ? `by ${count(path.length, "square")}` : toProgress ? `to ${place}` : "on";
  if (move.bounces) way = `to the goal and back to ${place}`;
  if (verbs.includes("LUDO_VERB_BORN")) way = "out of the yard";
  if (verbs.includes("LUDO_VERB_ASCEND")) way = "to the goal";
  const victim = killedTokenId === undefined ? "" : nameOf(killedTokenId >> 2);
  return `token ${(tokenId % 4) + 1} ${way}${victim && `, capturing ${victim}'s token`}`;
}

/**
 * What a variant's rules made of an event. It says only what the events prove.
 * @param {GameJson} game
 * @param {GameEventJson} event
 * @param {GameEventJson[]} events An unbroken run that holds it, and ends at the game's version.
 */
export function sequel(game, event, events) {
  const rules = game.rules?.ludo ?? {};
  const { seat = 0, action, nextSeat, nextActionType } = event;
  const isStuck = nextActionType === "ACTION_TYPE_ROLL";
  if (rules.threeTries && action?.roll && !isSix(event) && isStuck && nextSeat === seat) {
    return " and tries again for a 6";
  }
  if (boardOf(rules).name !== "parchis") return undefined;
  if (isThirdSix(event)) {
    const token = sentBack(rules, event, events);
    return `, a third 6, which ${token === undefined ? "ends the turn" : `sends token ${(token % 4) + 1} back to the yard`}`;
  }
  const move = action?.ludoMove;
  if (!move) return undefined;
  const cause = turnBefore(event, events).at(-1);
  const [spent, earned] = [bonusOf(cause?.action?.ludoMove), bonusOf(move)];
  const isSeven = cause && isSix(cause) && inYard(game, event, events) === 0;
  const how = move.dieIndex ? ` with the ${spent || "bonus"}` : isSeven ? ", as the 6 moves 7" : "";
  if (earned && nextActionType === "ACTION_TYPE_MOVE") return `${how}, and earns ${earned} more`;
  const isLost = earned && isStuck && !game.state?.ludo?.players?.[seat]?.place;
  return isLost ? `${how}, but no token can play the ${earned}` : how;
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
  const turn = earlier.slice(earlier.findLastIndex(({ nextSeat }) => nextSeat !== seat) + 1);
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
