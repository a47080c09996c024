// Each seat's chance of winning over the game, with the turning points numbered.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */
/** @import { Roll, TurningPoint } from "./rolls.js" */

import "../locales/en/review.js";
import { svg } from "../shared/dom.js";
import { seatColor, seatMark } from "../shared/words.js";

const [WIDTH, HEIGHT] = [360, 200];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 328, 30, 184];
const MARK = 16;

/** @param {number} chance */
const yOf = (chance) => BOTTOM - chance * (BOTTOM - TOP);

export class Chart {
  #lastVersion;
  #now = svg("line", { class: "now", y1: TOP, y2: BOTTOM });
  element = svg("svg", {
    class: "chart",
    part: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    direction: "ltr",
  });

  /**
   * @param {Translator} t
   * @param {GameJson} game
   * @param {Roll[]} rolls
   * @param {TurningPoint[]} points
   * @param {(version: number) => void} goTo
   */
  constructor(t, game, rolls, points, goTo) {
    this.element.setAttribute("aria-label", t("review.chart"));
    this.#lastVersion = game.state?.version || 1;
    this.element.append(
      ...[0, 0.5, 1].flatMap((chance) => gridLine(t, chance)),
      ...this.#lines(game, rolls),
      this.#now,
      ...this.#numbers(points),
    );
    this.element.addEventListener("click", ({ clientX, clientY }) => {
      const { x } = new DOMPoint(clientX, clientY).matrixTransform(
        this.element.getScreenCTM()?.inverse(),
      );
      const away = (/** @type {Roll} */ roll) => Math.abs(this.#xOf(roll.version) - x);
      const marked = points.map(({ roll }) => roll).filter((roll) => away(roll) < MARK / 2);
      const [nearest] = (marked.length ? marked : [...rolls]).sort((a, b) => away(a) - away(b));
      if (nearest) goTo(nearest.version);
    });
  }

  /** @param {number} version */
  moveTo(version) {
    for (const end of ["x1", "x2"]) this.#now.setAttribute(end, String(this.#xOf(version)));
  }

  /** @param {number} version */
  #xOf(version) {
    return LEFT + (version / this.#lastVersion) * (RIGHT - LEFT);
  }

  /**
   * A seat's chance is known at its own rolls, and at the end if anyone won.
   * @param {GameJson} game
   * @param {Roll[]} rolls
   */
  #lines(game, rolls) {
    const winners = game.state?.outcome?.winnerSeats;
    const lines = (game.seats ?? []).map((_, seat) => {
      const own = rolls.filter((roll) => roll.seat === seat);
      const last = winners?.length ? Number(winners.includes(seat)) : (own.at(-1)?.played ?? 0);
      const points = own.flatMap(({ version, before, played }) => [
        `${this.#xOf(version - 1)},${yOf(before)}`,
        `${this.#xOf(version)},${yOf(played)}`,
      ]);
      return { seat, points: [...points, `${RIGHT},${yOf(last)}`].join(" "), y: yOf(last) };
    });
    // Each line ends at its seat's mark. From the lowest up, a mark makes room for those below.
    let floor = Infinity;
    return lines
      .sort((a, b) => b.y - a.y)
      .flatMap(({ seat, points, y }) => {
        floor = Math.min(y, floor - MARK - 1);
        const [line, mark] = [svg("polyline", { class: "chance", points }), seatMark(game, seat)];
        line.style.setProperty("stroke", `var(--${seatColor(game, seat)})`);
        const box = { x: RIGHT + 5, y: floor - MARK / 2, width: MARK, height: MARK };
        for (const [name, value] of Object.entries(box)) mark.setAttribute(name, String(value));
        return [svg("polyline", { class: "casing", points }), line, mark];
      });
  }

  /**
   * They stand in a row above the lines, each tied to its place, so that none hides another.
   * @param {TurningPoint[]} points
   */
  #numbers(points) {
    let x = -Infinity;
    return points.map(({ roll, to }, index) => {
      const at = this.#xOf(roll.version);
      x = Math.min(Math.max(at, x + MARK + 1), RIGHT - (points.length - 1 - index) * (MARK + 1));
      return svg(
        "g",
        { class: "turning" },
        svg("polyline", { class: "grid", points: `${x},14 ${at},${TOP} ${at},${yOf(to)}` }),
        svg("circle", { cx: at, cy: yOf(to), r: 3.5 }),
        svg("circle", { cx: x, cy: 14, r: MARK / 2 }),
        svg("text", { x, y: 14 }, String(index + 1)),
      );
    });
  }
}

/** @param {Translator} t @param {number} chance */
function gridLine(t, chance) {
  const y = yOf(chance);
  return [
    svg("line", { class: "grid", x1: LEFT, x2: RIGHT, y1: y, y2: y }),
    svg("text", { x: LEFT - 5, y, "text-anchor": "end" }, t.number(chance, { style: "percent" })),
  ];
}
