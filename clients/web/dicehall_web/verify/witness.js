// What a player saw of a game's dice while it was played, to hold its record against.

/** @import { Memory } from "../shared/memory.js" */

import { recall } from "../shared/memory.js";

/** @typedef {Memory & {whose: "browser" | "proof"}} Witness */

const PROOF = /^(\w+)\.([\da-f]{64})\.(\d*)((?:\.\d+-\w+)*)$/;

/**
 * This browser's own memory comes first, since nobody else can have edited it.
 * @param {string} uid
 * @param {string} proof As `proofOf` wrote it, perhaps on another origin.
 * @returns {Witness | undefined}
 */
export function witnessOf(uid, proof) {
  const memory = recall(uid);
  if (memory) return { ...memory, whose: "browser" };
  const [, game, commitment, since, sent = ""] = PROOF.exec(proof) ?? [];
  if (game !== uid || !commitment) return undefined;
  const rolls = Object.fromEntries(
    sent
      .split(".")
      .slice(1)
      .map((roll) => roll.split("-")),
  );
  return { commitment, since: since ? Number(since) : undefined, rolls, whose: "proof" };
}
