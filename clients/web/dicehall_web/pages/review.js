// /review#TOKEN: the analysis of an ended game, beside its replay.

/** @import { AnalyzeGameResponseJson, GameJson } from "dicehall/v1" */
/** @import { DicehallReplay } from "../replay.js" */

import "../replay.js";
import { Chart } from "../review/chart.js";
import { advice, seatTable, turningPointList, verdict } from "../review/report.js";
import { readRoll, turningPoints } from "../review/rolls.js";
import { parseToken, Service, ServiceError } from "../shared/rpc.js";
import { theme } from "../shared/theme.js";

const TIMEOUT_MS = 600_000;
/** @type {Record<string, string>} */
const REFUSALS = {
  BAD_CREDENTIALS: "This link does not work. It was replaced or miscopied, or its game is gone.",
  GAME_ACTIVE: "This game is still going on. Come back when it has ended.",
};

document.adoptedStyleSheets = [theme];
addEventListener("hashchange", () => location.reload());

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const replay = /** @type {DicehallReplay} */ (find("dicehall-replay"));
const progress = /** @type {HTMLProgressElement} */ (find("progress"));
const [address, token] = [new URL(".", location.href).href, location.hash.slice(1)];

/** @param {string} gameId */
async function analyze(gameId) {
  const [service, signal] = [new Service(address, token), AbortSignal.timeout(TIMEOUT_MS)];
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
  const chart = new Chart(game, rolls, points, goTo);
  find("#verdict").textContent = verdict(game, analysis.summary, seat);
  if (rolls.length) {
    find("#chart").append(chart.element);
    find("#details").append(...turningPointList(game, points, goTo));
    find("#details").append(...seatTable(game, analysis.summary));
  }

  const byVersion = new Map(rolls.map((roll) => [roll.version, roll]));
  function mark() {
    const roll = byVersion.get(replay.version);
    chart.moveTo(replay.version);
    replay.board.hint = roll?.isFlawed ? roll.best : [];
    find("#advice").textContent = roll ? advice(game, roll) : "";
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
    const again = error.retryable ? " Reload the page to try again." : "";
    fail(REFUSALS[error.reason] ?? `The game could not be analyzed: ${error.message}.${again}`);
  }
} else {
  fail("This link is incomplete. Copy all of it, and try again.");
}
progress.hidden = true;
