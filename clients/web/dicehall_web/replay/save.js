// Hands a game to the player as a file.

/** @import { SavedGame } from "./format.js" */

import { html } from "../shared/dom.js";
import { proofOf } from "../shared/memory.js";

const DOWNLOAD_MS = 60_000;

/**
 * The game, with what this browser saw of its dice, or else with the proof that it was given.
 * @param {SavedGame} file
 */
export function asFile(file, proof = "") {
  const text = JSON.stringify({ ...file, proof: proofOf(file.uid) || proof || undefined });
  return new File([text], `dicehall-${file.id}.json`, { type: "application/json" });
}

/** @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
