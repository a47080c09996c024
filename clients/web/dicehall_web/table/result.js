// How the game ended, for the card that covers the board.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */

import "../locales/en/result.js";
import { kindOf } from "../games/index.js";
import { html } from "../shared/dom.js";
import { describeOutcome, seatMark, seatName } from "../shared/words.js";

export { Rematch } from "./rematch.js";

export const resultStyle = `
.result h2 { font-size: 1.6em; }
.result .won { color: var(--accent); }
.result p { margin: .2em 0 .6em; color: var(--muted); }
.result li { display: flex; align-items: center; gap: .5em; padding: .25em 0; border-top: 1px solid var(--line); }
.result svg { flex: none; }
.result bdi { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.result b { margin-inline-start: auto; }
.again > :not(:empty) { width: 100%; margin: .5em 0 0; }
.result .again p { color: inherit; font-weight: 600; }
.again [aria-disabled] { opacity: .6; }
.star { color: light-dark(#a36d00, #f2b91d); }
.small .result .many { columns: 2; }
.small .result li { break-inside: avoid; counter-increment: place; }
.small .result .many li::before { content: counter(place); color: var(--muted); }
`;

/**
 * @param {Translator} t
 * @param {GameJson} game
 * @param {number | undefined} viewer
 */
export function resultText(t, game, viewer) {
  const { winnerSeat, winnerSeats = [], ranking = [], scores } = game.state?.outcome ?? {};
  const won = viewer !== undefined && winnerSeats.includes(viewer);
  const alone = kindOf(game).hasPartners(game) ? "result.teamWon" : "result.won";
  const heading = !won ? "result.over" : winnerSeat === undefined ? "result.shared" : alone;
  const rows = ranking.map((seat) =>
    html(
      "li",
      {},
      seatMark(game, seat),
      html("bdi", {}, seatName(t, game, seat)),
      winnerSeats.includes(seat) &&
        html("span", { class: "star", role: "img", "aria-label": t("result.winner") }, "★"),
      scores && html("b", {}, t.number(scores[seat] ?? 0)),
    ),
  );
  return [
    html("h2", { class: won && "won" }, t(heading)),
    html("p", {}, describeOutcome(t, game)),
    html("ol", { class: rows.length > 2 && "many", "aria-label": t("result.ranking") }, ...rows),
  ];
}
