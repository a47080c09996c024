// The moves of a roll that are shown but not sent. A tab keeps its own, so they outlast a reload.

/** @import { ActionJson, ActResponseJson, GameEventJson, GameJson } from "dicehall/v1" */

import { kindOf } from "../games/index.js";

/** @typedef {{actions: ActionJson[], events: GameEventJson[], game: GameJson}} Draft The roll so far. */

/**
 * @typedef {object} Unsent
 * @property {Draft[]} drafts One for each move.
 * @property {ActionJson} [next] A further move, which has been chosen and is not shown yet.
 */

/**
 * A draft that ends the roll has nobody on turn and no outcome, since neither holds until it is sent.
 * @param {ActionJson[]} actions
 * @param {ActResponseJson} preview
 * @returns {Draft}
 */
export function draftOf(actions, { game = {}, events = [] }) {
  if (game.state?.nextActionType === "ACTION_TYPE_MOVE") return { actions, events, game };
  const { turnSeat, nextActionType, legalActions, outcome, ...state } = game.state ?? {};
  return { actions, events, game: { ...game, state } };
}

/**
 * Numbers a draft to follow a later version of the position that it was made on.
 * @param {Draft} draft
 * @param {GameJson} stored
 * @returns {Draft}
 */
export function carryOver({ actions, events, game }, stored) {
  const base = stored.state?.version ?? 0;
  return {
    actions,
    events: events.map((event, index) => ({ ...event, version: base + index + 1 })),
    game: { ...stored, state: { ...game.state, version: base + events.length } },
  };
}

/** @param {Unsent} unsent */
export function actionsOf({ drafts, next }) {
  const { actions = [], events = [] } = drafts.at(-1) ?? {};
  // The events include any moves that the service added as forced, and the next must follow those.
  return next ? [...events.flatMap((event) => event.action ?? []), next] : actions;
}

/** All that a move depends on. A seat that changes hands elsewhere leaves it alone. @param {GameJson} game */
export function positionOf(game) {
  const { state, seats } = game;
  const isBot = !!seats?.[state?.turnSeat ?? 0]?.bot;
  return JSON.stringify([state?.turnSeat, isBot, state?.[kindOf(game).name]]);
}

/** @type {(game: GameJson, seat: number | undefined) => string} */
const keyOf = (game, seat) => `dicehall-drafts:${game.uid}:${seat}`;

/** @param {GameJson} game @param {number | undefined} seat @param {Unsent} unsent */
export function keepUnsent(game, seat, unsent) {
  const [key, position] = [keyOf(game, seat), positionOf(game)];
  try {
    if (!actionsOf(unsent).length) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify({ position, ...unsent }));
  } catch {
    // Storage is full or forbidden, which must not stop a game.
  }
}

/** @param {GameJson} game @param {number | undefined} seat @returns {Unsent} */
export function recallUnsent(game, seat) {
  try {
    /** @type {Unsent & {position: string} | null} */
    const kept = JSON.parse(sessionStorage.getItem(keyOf(game, seat)) ?? "null");
    if (kept?.position === positionOf(game)) {
      return { drafts: kept.drafts.map((draft) => carryOver(draft, game)), next: kept.next };
    }
  } catch {
    // The same as finding nothing.
  }
  return { drafts: [] };
}
