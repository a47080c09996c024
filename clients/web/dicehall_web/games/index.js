// The table of games. Nothing outside this folder asks which game is being played.

/** @import { GameJson } from "dicehall/v1" */

import { ludo } from "./ludo/index.js";
import { tricTrac } from "./trictrac/index.js";

export const KINDS = [ludo, tricTrac];

/** Undefined for a game that only a newer service has. @param {GameJson | undefined} game */
export const findKind = (game) =>
  KINDS.find(({ name }) => game?.rules?.[name] || game?.state?.[name]);

/** @param {GameJson} game */
export const titleOf = (game) => kindOf(game).titleOf?.(game) ?? kindOf(game).title;

/** @param {GameJson} game */
export function kindOf(game) {
  const kind = findKind(game);
  if (kind) return kind;
  throw Object.assign(new Error("this page does not know that kind of game"), {
    reason: "UNKNOWN_GAME",
  });
}
