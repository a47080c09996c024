// Checks a saved game, and sets out the result.

/** @import { Translator } from "../locales/types.js" */
/** @import { SavedGame } from "../replay/format.js" */
/** @import { Findings } from "./findings.js" */

import { explain } from "../replay/problem.js";
import { html } from "../shared/dom.js";
import { recall } from "../shared/memory.js";
import { diceCharts } from "./chart.js";
import { check, Fault, rollsOf } from "./check.js";
import { findings } from "./findings.js";

const SIGNS = { passed: "✓", partly: "!", unchecked: "?", failed: "✕", unreadable: "!" };

/** @param {Translator} t @param {SavedGame} file */
export async function report(t, file) {
  const found = await judge(t, file);
  const details = [
    points(t("proven.heading"), found.proven),
    points(t("unproven.heading"), found.unproven),
    rollsOf(file).length > 0 &&
      section(
        t("verify.charts"),
        html("div", { class: "charts" }, ...(await diceCharts(t, file))),
        html("p", { class: "note" }, t("verify.chartNote")),
      ),
    section(t("verify.record"), record(t, file)),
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
 * @param {Translator} t
 * @param {SavedGame} file
 * @returns {Promise<Findings>}
 */
async function judge(t, file) {
  const remembered = recall(file.uid);
  try {
    await check(file, remembered);
    return findings(t, file, remembered);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const [headline, summary] = [t("verify.failed"), explain(t, error)];
    return { verdict: "failed", headline, summary, proven: [], unproven: [] };
  }
}

/** @type {(title: string, ...children: Node[]) => HTMLElement} */
const section = (title, ...children) => html("section", {}, html("h2", {}, title), ...children);

/** @type {(title: string, sentences: (string | false)[]) => HTMLElement | false} */
function points(title, sentences) {
  const items = sentences.map((sentence) => sentence && html("li", {}, sentence));
  return items.some(Boolean) && section(title, html("ul", {}, ...items));
}

/** @param {Translator} t @param {SavedGame} file */
function record(t, { id, fairness }) {
  const rows = [
    [t("verify.game"), id],
    [t("verify.commitment"), fairness?.commitment],
    [t("verify.seed"), fairness?.seed],
  ];
  return html(
    "dl",
    {},
    ...rows.flatMap(([name, value]) =>
      value ? [html("dt", {}, name), html("dd", {}, html("bdi", {}, value))] : [],
    ),
  );
}
