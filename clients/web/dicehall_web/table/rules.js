// The rules of one table, in a player's words.

/** @import { GameJson, SettingsJson } from "dicehall/v1" */

import { kindOf } from "../games/index.js";
import { html } from "../shared/dom.js";
import { count } from "../shared/grammar.js";
import { spell } from "../shared/time.js";

/** @param {GameJson} game */
export function rulesText(game) {
  const sections = { ...kindOf(game).rulesText(game), "At this table": table(game.settings ?? {}) };
  return Object.entries(sections).flatMap(([title, lines]) => [
    html("h3", {}, title),
    html("ul", {}, ...lines.map((line) => !!line && html("li", {}, String(line)))),
  ]);
}

/** @param {SettingsJson} settings */
function table({ clock, timeLimit, autoMove, diceMode }) {
  const { turnTimeout, onTimeout, maxTimeouts = 0, bank, replaceWith } = clock ?? {};
  const out = replaceWith ? "a bot takes your seat" : "you are out";
  const forfeit = onTimeout === "ON_TIMEOUT_FORFEIT";
  const penalty =
    onTimeout === "ON_TIMEOUT_SKIP" ? "you lose the turn" : "the roll is played for you";
  const run = clock?.countWholeGame ? "in the whole game" : "in a row";
  return [
    clock ? `You have ${spell(turnTimeout)} for each roll and its moves.` : "There is no clock.",
    bank && `Any more comes out of your bank, which holds ${spell(bank)} for the whole game.`,
    clock && `If your time runs out, ${forfeit ? out : penalty}.`,
    !forfeit && maxTimeouts && `After ${count(maxTimeouts, "timeout")} ${run}, ${out}.`,
    clock?.allowReturn && "You can take your seat back once the bot has rolled.",
    timeLimit && `The game ends after ${spell(timeLimit)}.`,
    autoMove && "A move that leaves you no choice is played for you.",
    diceMode === "DICE_MODE_CALLER"
      ? "The host supplies the dice."
      : "Your browser adds its own randomness to each of your rolls, and anyone at the table can check the dice after the game.",
  ];
}
