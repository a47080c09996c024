// How often each seat rolled each face, as bar charts on one scale.

/** @import { Translator } from "../locales/types.js" */
/** @import { Opened } from "../replay/element.js" */

import "../locales/en/verify.js";
import { pipsOf } from "../board/dice.js";
import { html, svg } from "../shared/dom.js";
import { seatColor, seatMark, seatName } from "../shared/words.js";
import { rollsOf } from "./check.js";

const FACES = [1, 2, 3, 4, 5, 6];
const [COLUMN, BAR, FLOOR, TALLEST] = [40, 28, 104, 84];

/** @param {Translator} t @param {Opened} opened */
export function diceCharts(t, { file, history }) {
  const game = history.game(history.lastVersion);
  const rolls = rollsOf(file);
  const tallies = file.start_seats.map((_, seat) => {
    const dice = rolls.flatMap((event) => (event.seat === seat ? event.roll.dice : []));
    return FACES.map((face) => dice.filter((die) => die === face).length);
  });
  const scale = TALLEST / Math.max(1, ...tallies.flat());
  return tallies.map((tally, seat) => {
    const total = tally.reduce((a, b) => a + b);
    const chart = bars(t, tally, total, scale);
    // White and black would each vanish on one of the themes.
    const color = seatColor(game, seat);
    const isPlain = color === "white" || color === "black";
    chart.style.setProperty("--bar", `var(--${isPlain ? "accent" : color})`);
    const caption = html(
      "figcaption",
      {},
      seatMark(game, seat),
      html("bdi", {}, seatName(t, game, seat)),
      html("small", {}, t("verify.dice", { count: total })),
    );
    return html("figure", {}, caption, chart);
  });
}

/**
 * @param {Translator} t
 * @param {number[]} tally
 * @param {number} total
 * @param {number} scale
 */
function bars(t, tally, total, scale) {
  const width = COLUMN * FACES.length;
  const even = FLOOR - (total / FACES.length) * scale;
  const label = t.list(
    tally.map((count, index) => t("verify.face", { face: index + 1, count })),
    "unit",
  );
  const columns = tally.map((times, index) => {
    return { times, face: index + 1, x: COLUMN * (index + 0.5), height: times * scale };
  });
  return svg(
    "svg",
    { class: "bars", viewBox: `0 0 ${width} 132`, role: "img", "aria-label": label },
    ...columns.map(({ x, height }) =>
      svg("rect", { class: "bar", x: x - BAR / 2, y: FLOOR - height, width: BAR, height, rx: 3 }),
    ),
    svg("line", { x1: 0, x2: width, y1: even, y2: even }),
    ...columns.flatMap(({ times, face, x, height }) => [
      svg("text", { x, y: FLOOR - height - 5 }, t.number(times)),
      dieFace(face, x, FLOOR + 16),
    ]),
  );
}

/** @type {(face: number, x: number, y: number) => SVGElement} */
function dieFace(face, x, y) {
  return svg(
    "g",
    { class: "face", transform: `translate(${x} ${y})` },
    svg("rect", { x: -10, y: -10, width: 20, height: 20, rx: 4 }),
    ...pipsOf(face, 5).map((at) => svg("circle", { ...at, r: 1.8 })),
  );
}
