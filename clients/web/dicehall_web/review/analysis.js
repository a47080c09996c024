// Asks the service for the analysis of a game.

/** @import { AnalyzeGameResponseJson } from "dicehall/v1" */
/** @import { SavedGame } from "../replay/format.js" */

import "../locales/en/review.js";
import { refusal, Unreadable } from "../replay/problem.js";
import { fetchFile } from "../replay/read.js";
import { randomText, Service, ServiceError } from "../shared/rpc.js";
import { anySignal, timeoutSignal } from "../shared/signals.js";

const ANALYSIS_MS = 600_000;
const IMPORT_MS = 60_000;

/**
 * @param {Service} service
 * @param {string} gameId
 * @param {AbortSignal} stop
 * @param {(done: number, total: number) => void} progress
 */
export async function analyze(service, gameId, stop, progress) {
  const signal = anySignal(stop, timeoutSignal(ANALYSIS_MS));
  /** @type {Required<Omit<AnalyzeGameResponseJson, "totalRolls">>} */
  const analysis = { rolls: [], summary: [] };
  try {
    for await (const part of service.stream("AnalyzeGame", { gameId }, signal)) {
      analysis.rolls.push(...(part.rolls ?? []));
      analysis.summary = part.summary ?? [];
      progress(analysis.rolls.length, part.totalRolls ?? 1);
    }
  } catch (error) {
    throw error instanceof ServiceError ? refusal(error, "review.failed") : error;
  }
  return analysis;
}

/**
 * The service analyzes only its own games, so this finds the one that a file was saved from.
 * @param {string} address
 * @param {string} token
 * @param {SavedGame} file
 */
export async function findOriginal(address, token, file) {
  const original = await fetchFile(address, token, file.id).catch((error) => {
    if (error.reason !== "GAME_NOT_FOUND") throw asRefusalOfFile(error);
  });
  if (original?.uid === file.uid) return original;
  throw new Unreadable("review.notKept", {}, "GAME_NOT_FOUND");
}

/**
 * Makes a game of a file, and gives that.
 * @param {string} address
 * @param {string} token
 * @param {SavedGame} file
 */
export async function upload(address, token, file) {
  const bytes = new TextEncoder().encode(JSON.stringify(file));
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const { game } = await new Service(address, token)
    .call("ImportGame", { content, requestId: randomText() }, timeoutSignal(IMPORT_MS))
    .catch((error) => {
      throw asRefusalOfFile(refusal(error, "review.failed"));
    });
  return fetchFile(address, token, game?.id ?? "");
}

/** @param {Unreadable} error */
const asRefusalOfFile = (error) =>
  ["BAD_CREDENTIALS", "NOT_ALLOWED"].includes(error.reason)
    ? new Unreadable("review.noRights", {}, error.reason)
    : error;
