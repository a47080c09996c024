// How the game ended, for the card that covers the board.

/** @import { GameJson } from "dicehall/v1" */

import { kindOf } from "../games/index.js";
import { html } from "../shared/dom.js";
import { describeOutcome, seatMark, seatName } from "../shared/words.js";

/**
 * @param {GameJson} game
 * @param {number | undefined} viewer
 */
export function resultText(game, viewer) {
  const { winnerSeat, winnerSeats = [], ranking = [], scores } = game.state?.outcome ?? {};
  const won = viewer !== undefined && winnerSeats.includes(viewer);
  const alone = kindOf(game).hasPartners(game) ? "Your team wins!" : "You win!";
  const heading = !won ? "Game over" : winnerSeat === undefined ? "You share the win!" : alone;
  const rows = ranking.map((seat) =>
    html(
      "li",
      {},
      seatMark(game, seat),
      html("bdi", {}, seatName(game, seat)),
      winnerSeats.includes(seat) &&
        html("span", { class: "star", role: "img", "aria-label": "Winner" }, "★"),
      scores && html("b", {}, `${scores[seat]}`),
    ),
  );
  return [
    html("h2", { class: won && "won" }, heading),
    html("p", {}, describeOutcome(game)),
    html("ol", { "aria-label": "Ranking" }, ...rows),
  ];
}

/**
 * Such as "Team A 120 – 98 Team B", under `partners` and `points` together.
 * @param {GameJson} game
 * @param {number | undefined} viewer
 */
export function teamScores(game, viewer) {
  const { hasPartners, standing } = kindOf(game);
  if (!hasPartners(game) || standing(game, 0).score === undefined) return "";
  const score = (/** @type {number} */ seat) => standing(game, seat % 4).score ?? 0;
  const [near, far] = [viewer ?? 0, (viewer ?? 0) + 1].map((seat) => score(seat) + score(seat + 2));
  return viewer === undefined
    ? `Team A ${near} – ${far} Team B`
    : `Your team ${near} – ${far} Rivals`;
}
