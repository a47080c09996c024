// The table of games. Nothing outside this folder asks which game is being played.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */
/** @import { Kind } from "./kind.js" */

/** A table fetches only the game that is played at it. */
const LOADERS = {
  ludo: () => import("./ludo/index.js"),
  tricTrac: () => import("./trictrac/index.js"),
};

/** @type {Set<Kind>} */
export const loadedKinds = new Set();

/** @type {(game: GameJson | undefined, name: string) => boolean} */
const isOf = (game, name) => !!(Object(game?.rules)[name] || Object(game?.state)[name]);

/** Undefined for a game that is not loaded, or that only a newer service has. @param {GameJson | undefined} game */
export const findKind = (game) => [...loadedKinds].find(({ name }) => isOf(game, name));

/** @param {GameJson | undefined} game */
export async function loadKind(game) {
  const [, load] = Object.entries(LOADERS).find(([name]) => isOf(game, name)) ?? [];
  if (load) loadedKinds.add((await load()).kind);
}

/** @param {Translator} t @param {GameJson} game */
export const titleOf = (t, game) => t(kindOf(game).titleOf?.(game) ?? kindOf(game).title);

/** @param {GameJson} game */
export function kindOf(game) {
  const kind = findKind(game);
  if (kind) return kind;
  throw Object.assign(new Error("this page does not know that kind of game"), {
    reason: "UNKNOWN_GAME",
  });
}
