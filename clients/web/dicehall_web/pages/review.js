// /review#TOKEN: the analysis of an ended game, beside its replay.

/** @import { AnalyzeGameResponseJson, GameJson } from "dicehall/v1" */
/** @import { PlainKey } from "../locales/types.js" */
/** @import { DicehallReplay } from "../replay.js" */

import { timeoutSignal } from "../shared/signals.js";
import "../replay.js";
import { Chart } from "../review/chart.js";
import { advice, seatTable, turningPointList, verdict } from "../review/report.js";
import { readRoll, turningPoints } from "../review/rolls.js";
import { fragmentTokens } from "../shared/links.js";
import { parseToken, Service, ServiceError } from "../shared/rpc.js";
import { openPage } from "./page.js";

const TIMEOUT_MS = 600_000;
/** @type {Record<string, PlainKey>} */
const REFUSALS = {
  BAD_CREDENTIALS: "link.refused",
  GAME_ACTIVE: "review.active",
};

const t = await openPage();
addEventListener("hashchange", () => location.reload());

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const replay = /** @type {DicehallReplay} */ (find("dicehall-replay"));
const progress = /** @type {HTMLProgressElement} */ (find("progress"));
const address = new URL(".", location.href).href;
const [token = ""] = fragmentTokens();

/** @param {string} gameId */
async function analyze(gameId) {
  const [service, signal] = [new Service(address, token), timeoutSignal(TIMEOUT_MS)];
  const { game = {} } = await service.call("GetGame", { gameId }, signal);
  /** @type {Required<AnalyzeGameResponseJson>} */
  const analysis = { rolls: [], totalRolls: 0, summary: [] };
  for await (const part of service.stream("AnalyzeGame", { gameId }, signal)) {
    analysis.rolls.push(...(part.rolls ?? []));
    analysis.summary = part.summary ?? [];
    Object.assign(progress, { max: part.totalRolls ?? 1, value: analysis.rolls.length });
  }
  return { game, analysis };
}

/**
 * @param {GameJson} game
 * @param {Required<AnalyzeGameResponseJson>} analysis
 * @param {number | undefined} seat The viewer's.
 */
function show(game, analysis, seat) {
  const rolls = analysis.rolls.map(readRoll);
  const points = turningPoints(rolls);
  const goTo = (/** @type {number} */ version) => {
    replay.version = version;
    find("#board").scrollIntoView({ block: "nearest" });
  };
  const chart = new Chart(t, game, rolls, points, goTo);
  find("#verdict").textContent = verdict(t, game, analysis.summary, seat);
  if (rolls.length) {
    find("#chart").append(chart.element);
    find("#details").append(...turningPointList(t, game, points, goTo));
    find("#details").append(...seatTable(t, game, analysis.summary));
  }

  const byVersion = new Map(rolls.map((roll) => [roll.version, roll]));
  function mark() {
    const roll = byVersion.get(replay.version);
    chart.moveTo(replay.version);
    replay.board.hint = roll?.isFlawed ? roll.best : [];
    find("#advice").textContent = roll ? advice(t, game, roll, seat) : "";
    for (const button of document.querySelectorAll("button")) {
      button.ariaCurrent = Number(button.value) === replay.version ? "true" : null;
    }
  }
  replay.addEventListener("dicehall-step", mark);
  mark();
}

/** @param {string} problem */
function fail(problem) {
  find("#problem").textContent = problem;
  find("#board").hidden = true;
}

const holder = parseToken(token);
if (holder) {
  replay.setAttribute("address", address);
  replay.setAttribute("token", token);
  try {
    const { game, analysis } = await analyze(holder.gameId);
    show(game, analysis, holder.seat);
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    const other = error.retryable ? "review.failedForNow" : "review.failed";
    fail(t(REFUSALS[error.reason] ?? other, { detail: t.isolate(error.message) }));
  }
} else {
  fail(t("link.incomplete"));
}
progress.hidden = true;
