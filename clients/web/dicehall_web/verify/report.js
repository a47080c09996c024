// Checks a saved game, and sets out the result.

/** @import { SavedGame } from "../replay/format.js" */
/** @import { Findings } from "./findings.js" */

import { html } from "../shared/dom.js";
import { recall } from "../shared/memory.js";
import { diceCharts } from "./chart.js";
import { check, Fault, rollsOf } from "./check.js";
import { findings } from "./findings.js";

const SIGNS = { passed: "✓", partly: "!", unchecked: "?", failed: "✕", unreadable: "!" };
const CHART_NOTE =
  "The dashed line is an even share. Fair dice stray well away from it in one game, " +
  "so these charts prove nothing either way.";

/** @param {SavedGame} file */
export async function report(file) {
  const found = await judge(file);
  const details = [
    points("What this proves", found.proven),
    points("What this does not prove", found.unproven),
    rollsOf(file).length > 0 &&
      section(
        "Each seat’s dice",
        html("div", { class: "charts" }, ...(await diceCharts(file))),
        html("p", { class: "note" }, CHART_NOTE),
      ),
    section("The record", record(file)),
  ];
  return { verdict: banner(found), details: html("div", {}, ...details) };
}

/** @param {Pick<Findings, "verdict" | "headline" | "summary">} found */
export function banner({ verdict, headline, summary }) {
  return html(
    "div",
    { class: `verdict ${verdict}` },
    html("span", { class: "sign", "aria-hidden": "true" }, SIGNS[verdict]),
    html("h2", {}, headline),
    html("p", {}, summary),
  );
}

/**
 * @param {SavedGame} file
 * @returns {Promise<Findings>}
 */
async function judge(file) {
  const remembered = recall(file.uid);
  try {
    await check(file, remembered);
    return findings(file, remembered);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const headline = "This game fails the check";
    return { verdict: "failed", headline, summary: error.message, proven: [], unproven: [] };
  }
}

/** @type {(title: string, ...children: Node[]) => HTMLElement} */
const section = (title, ...children) => html("section", {}, html("h2", {}, title), ...children);

/** @type {(title: string, sentences: (string | false)[]) => HTMLElement | false} */
function points(title, sentences) {
  const items = sentences.map((sentence) => sentence && html("li", {}, sentence));
  return items.some(Boolean) && section(title, html("ul", {}, ...items));
}

/** @param {SavedGame} file */
function record({ id, fairness }) {
  const rows = Object.entries({ Game: id, Commitment: fairness?.commitment, Seed: fairness?.seed });
  return html(
    "dl",
    {},
    ...rows.flatMap(([name, value]) =>
      value ? [html("dt", {}, name), html("dd", {}, value)] : [],
    ),
  );
}
