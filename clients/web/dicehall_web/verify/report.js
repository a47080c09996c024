// Sets out what the check of a game found.

/** @import { Translator } from "../locales/types.js" */
/** @import { Opened } from "../replay/element.js" */
/** @import { SavedGame } from "../replay/format.js" */
/** @import { Findings } from "./findings.js" */

import "../locales/en/verify.js";
import { html } from "../shared/dom.js";
import { diceCharts } from "./chart.js";
import { rollsOf } from "./check.js";

const SIGNS = { passed: "✓", "dice-only": "i", partly: "!", unchecked: "?", failed: "✕" };

/** @param {Findings} found */
export function banner({ verdict, headline, summary }) {
  return html(
    "div",
    { class: `verdict ${verdict}`, part: `verdict ${verdict}` },
    html("span", { class: "sign", "aria-hidden": "true" }, SIGNS[verdict]),
    html("h2", {}, headline),
    html("p", {}, summary),
  );
}

/** @param {Translator} t @param {Opened} opened @param {Findings} found */
export function details(t, opened, found) {
  return [
    points(t("proven.heading"), found.proven),
    points(t("unproven.heading"), found.unproven),
    rollsOf(opened.file).length > 0 &&
      section(
        "charts",
        t("verify.charts"),
        html("div", { class: "charts" }, ...diceCharts(t, opened)),
        html("p", { class: "note" }, t("verify.chartNote")),
      ),
    section("record", t("verify.record"), record(t, opened.file)),
  ].filter((each) => each !== false);
}

/** @type {(part: string, title: string, ...children: Node[]) => HTMLElement} */
const section = (part, title, ...children) =>
  html("section", { part }, html("h2", {}, title), ...children);

/** @type {(title: string, sentences: (string | false)[]) => HTMLElement | false} */
function points(title, sentences) {
  const items = sentences.map((sentence) => sentence && html("li", {}, sentence));
  return items.some(Boolean) && section("findings", title, html("ul", {}, ...items));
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
