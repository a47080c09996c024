// The rules of one table, in a player's words.

/** @import { GameJson, SettingsJson } from "dicehall/v1" */
/** @import { PlainKey, Translator } from "../locales/types.js" */

import "../locales/en/rules.js";
import { kindOf } from "../games/index.js";
import { html } from "../shared/dom.js";
import { spell } from "../shared/time.js";
import { ask } from "./dialog.js";

/** @type {Record<string, PlainKey>} */
const UNPROVEN_DICE = {
  DICE_MODE_CALLER: "rules.hostDice",
  DICE_MODE_SCRIPTED: "rules.scriptedDice",
};

/** @param {Translator} t @param {ParentNode} parent @param {GameJson} game */
export async function showRules(t, parent, game) {
  const content = await rulesContent(t, game);
  // The button may have been pressed again while the rules were loading.
  if (parent.querySelector("dialog")) return;
  ask(parent, { title: t("rules.title"), content, close: t("rules.close") });
}

/** @param {Translator} t @param {GameJson} game */
export async function rulesContent(t, game) {
  const { rulesText } = await t.load(kindOf(game).loadRules());
  const sections = { ...rulesText(t, game), "rules.table": table(t, game.settings ?? {}) };
  const content = Object.entries(sections).flatMap(([title, lines]) => [
    html("h3", {}, t(/** @type {PlainKey} */ (title))),
    html("ul", {}, ...lines.map((line) => !!line && html("li", {}, String(line)))),
  ]);
  const commitment = game.fairness?.commitment;
  if (commitment) {
    const code = html("code", { dir: "ltr", part: "commitment" }, commitment);
    code.style.cssText = "display: block; overflow-wrap: anywhere; user-select: all";
    content.push(
      html("h3", {}, t("rules.commitment")),
      html("p", {}, t("rules.commitmentAbout"), code),
    );
  }
  return content;
}

/** @param {Translator} t @param {SettingsJson} settings */
function table(t, { clock, timeLimit, autoMove, diceMode }) {
  const { turnTimeout, onTimeout, maxTimeouts: count = 0, bank, replaceWith } = clock ?? {};
  const out = replaceWith ? "bot" : "out";
  const forfeit = onTimeout === "ON_TIMEOUT_FORFEIT";
  const penalty = onTimeout === "ON_TIMEOUT_SKIP" ? "skip" : "play";
  const run = clock?.countWholeGame ? "inGame" : "inRow";
  return [
    clock ? t("rules.clock", { time: spell(t, turnTimeout) }) : t("rules.noClock"),
    bank && t("rules.bank", { time: spell(t, bank) }),
    clock && t(`rules.late.${forfeit ? out : penalty}`),
    !forfeit && count && t(`rules.${run}.${out}`, { count }),
    clock?.allowReturn && t("rules.return"),
    timeLimit && t("rules.timeLimit", { time: spell(t, timeLimit) }),
    autoMove && t("rules.autoMove"),
    t(UNPROVEN_DICE[diceMode ?? ""] ?? "rules.fairDice"),
  ];
}
