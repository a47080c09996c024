// The Tric-Trac board. The viewer starts at the bottom left, and ends at the top left.
// A place is a point as its side counts them, or one of the three below.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../../locales/types.js" */
/** @import { Layout, Piece, Point } from "../../board/layout.js" */

import "../../locales/en/trictrac.js";
import { circle, group, path, rect, text } from "../../board/shapes.js";
import { OFF, seenPoint } from "./words.js";

const HIT = -1;
const WAITING = 0;

const WIDTH = 540;
const HALF = 240;
const LEFT = 10;
const RIGHT = WIDTH - LEFT - HALF;
const RAIL = 70;
const CHECKER = 38;

const style = `
:host {
  --wood: var(--dicehall-wood, light-dark(#6d4428, #452c1d));
  --felt: var(--dicehall-felt, light-dark(#2c7259, #1b4439));
  --odd: var(--dicehall-odd-point, light-dark(#dcc596, #a08f6b));
  --even: var(--dicehall-even-point, light-dark(#b5503a, #8a3d2f));
}
.wood { fill: var(--wood); }
.bevel { fill: none; stroke: #fff2; stroke-width: 2; }
.felt { fill: var(--felt); stroke: #0006; stroke-width: 2; }
.well { fill: #0005; stroke: #fff2; }
.point { fill: var(--even); }
.point.odd { fill: var(--odd); }
.hinge { fill: #c9a557; stroke: #0005; }
.label { fill: #f3e5cb; font-size: 15px; font-weight: 600; }
.divide { stroke: #f3e5cb66; stroke-width: 1.5; stroke-dasharray: 2 7; }
.quarter rect { fill: var(--felt); stroke: #f3e5cb66; }
.quarter .label { font-size: 14px; }
.course { fill: none; stroke: #f3e5cb; stroke-width: 2; }
.step { fill: #0007; }
.step text { fill: #fff; font-size: 17px; }
.step:first-child { fill: var(--mark); }
.step:first-child circle { stroke: var(--ink); stroke-width: 2; }
.step:first-child text { fill: var(--ink); font-size: 20px; }
.last { --trail: #fff; }
`;

/**
 * @param {Translator} t
 * @param {GameJson} _game
 * @param {number} viewer
 * @param {number} ratio
 * @returns {Layout}
 */
export function layout(t, _game, viewer, ratio) {
  // The board grows taller in a tall box, as far as it still looks right.
  const height = Math.max(470, Math.min(700, Math.floor((WIDTH * (ratio || 1)) / 10) * 10));
  const middle = height / 2;
  const length = middle - RAIL - 34;
  const near = viewer === 1 ? 1 : 0;

  /** @param {boolean} bottom @param {number} inset From that edge. */
  const level = (bottom, inset) => (bottom ? height - inset : inset);

  /** @param {number} point As the viewer counts. */
  const pointX = (point) => {
    const column = point <= 12 ? point - 1 : 24 - point;
    return (column < 6 ? LEFT : RIGHT) + (column % 6) * 40 + 20;
  };

  /**
   * Where a checker lies, from 0 for the first at its place to 1 for as far along as one can.
   * @param {Piece} piece
   * @param {number} along
   */
  const lie = ({ seat, place }, along) => {
    const own = seat === near;
    if (place === HIT) return { x: WIDTH / 2, y: level(own, middle - 48 - along * 76) };
    if (place === WAITING || place === OFF) {
      return { x: (place ? RIGHT : LEFT) + 22 + along * 134, y: level(own, 28) };
    }
    const point = own ? place : 25 - place;
    return { x: pointX(point), y: level(point <= 12, RAIL + 20 + along * (length - CHECKER)) };
  };

  /** @param {number} point */
  const drawPoint = (point) => {
    const [x, bottom] = [pointX(point), point <= 12];
    const [base, tip] = [level(bottom, RAIL), level(bottom, RAIL + length)];
    return [
      path(point % 2 ? "point odd" : "point", `M${x - 19} ${base}L${x} ${tip}L${x + 19} ${base}Z`),
      text("label", point, x, level(bottom, RAIL - 10)),
    ];
  };

  /** A plate at the tips of its points. @param {number} ordinal */
  const drawQuarter = (ordinal) => {
    const words = t("trictrac.quarter", { ordinal });
    const x = (pointX(ordinal * 6) + pointX(ordinal * 6 - 5)) / 2;
    const half = Math.min(HALF / 2, 4 * words.length + 8);
    const plate = rect("", -half, -10, 2 * half, 20, 10);
    return group(
      { x, y: level(ordinal <= 2, middle - 45) },
      "quarter",
      plate,
      text("label", words),
    );
  };

  /** @param {number} seat */
  const tray = (seat) => ({
    x: (seat === near ? RIGHT : LEFT) + HALF / 2,
    y: middle,
    width: 200,
    height: 60,
  });

  return {
    width: WIDTH,
    height,
    margin: 37,
    style,
    viewer,
    tray,
    signs: () => [],

    art: () => [
      rect("wood", 0, 0, WIDTH, height, 18),
      rect("bevel", 2, 2, WIDTH - 4, height - 4, 16),
      ...[LEFT, RIGHT].flatMap((x) => [
        rect("felt", x, RAIL, HALF, height - 2 * RAIL, 3),
        ...[28, height - 28].map((y) =>
          group(
            { x, y },
            "",
            rect("well", 0, -21, HALF, 42, 21),
            text("label", t(x === LEFT ? "trictrac.startSign" : "trictrac.offSign"), 206),
          ),
        ),
      ]),
      ...Array.from({ length: 24 }, (_, index) => drawPoint(index + 1)).flat(),
      ...[LEFT, RIGHT].map((x) => path("divide", `M${x + 6} ${middle}h${HALF - 12}`)),
      ...[1, 2, 3, 4].map(drawQuarter),
      ...[RAIL + 40, height - RAIL - 70].map((y) => rect("hinge", WIDTH / 2 - 5, y, 10, 30, 2)),
      group({ x: WIDTH / 2, y: height - RAIL + 10 }, "", path("course", "M-8 0H8M3-5L8 0L3 5")),
      group({ x: WIDTH / 2, y: RAIL - 10 }, "", path("course", "M8 0H-8M-3-5L-8 0L-3 5")),
    ],

    dice(game) {
      const { turnSeat = 0, tricTrac: { dice = [], steps = [] } = {} } = game.state ?? {};
      const rolled = dice.map((value) => ({ value }));
      if (!steps.length) return { rolled, left: [], cleared: [] };
      // The steps take the place of the other side's last roll.
      const other = 1 - turnSeat;
      return { rolled, left: steps, cleared: [other], aside: drawSteps(tray(other), steps) };
    },

    pieces: (game) =>
      (game.state?.tricTrac?.sides ?? []).flatMap((side, seat) => {
        const { hit = 0, waiting = 0, points = Array(24).fill(0), finished = 0 } = side;
        return [hit, waiting, ...points, finished]
          .flatMap((count, index) => Array(count).fill(index + HIT))
          .map((place, index) => ({ id: seat * 15 + index, seat, place }));
      }),

    spots: (pieces) =>
      pieces.map((piece) => {
        const { seat, place } = piece;
        const stack = pieces.filter((other) => other.seat === seat && other.place === place);
        const inTray = place === WAITING || place === OFF;
        const room = inTray ? 14 : place === HIT ? 2 : (length - CHECKER) / CHECKER;
        const crowded = stack.length - 1 > (inTray ? 0 : room);
        return {
          ...lie(piece, stack.indexOf(piece) / Math.max(room, stack.length - 1)),
          scale: 1,
          count: crowded && stack.at(-1) === piece ? stack.length : 0,
        };
      }),

    area(piece) {
      const [first, last] = [lie(piece, 0), lie(piece, 1)];
      return {
        x: (first.x + last.x) / 2,
        y: (first.y + last.y) / 2,
        width: Math.abs(first.x - last.x),
        height: Math.abs(first.y - last.y),
      };
    },

    move(_game, pieces, seat, { tricTracMove: move }) {
      if (!move) return undefined;
      const { fromPoint = 0, toPoint = 0, hit } = move;
      /** @param {number} side @param {number} place */
      const top = (side, place) =>
        pieces.filter((piece) => piece.seat === side && piece.place === place).pop();
      const piece = fromPoint ? top(seat, fromPoint) : (top(seat, HIT) ?? top(seat, WAITING));
      const victim = hit ? top(1 - seat, 25 - toPoint) : undefined;
      return (
        piece && {
          piece,
          to: toPoint,
          via: [],
          victim: victim && { ...victim, place: HIT },
          die: Math.abs(toPoint - fromPoint),
          backward: toPoint < fromPoint,
        }
      );
    },

    describe(game, seat) {
      const side = game.state?.tricTrac?.sides?.[seat] ?? {};
      const parts = [
        side.waiting && t("trictrac.waiting", { count: side.waiting }),
        side.hit && t("trictrac.hit", { count: side.hit }),
        ...(side.points ?? []).map(
          (count, index) =>
            count && t("trictrac.on", { count, point: seenPoint(index + 1, seat, viewer) }),
        ),
        side.finished && t("trictrac.off", { count: side.finished }),
      ];
      return t.list(parts.filter((part) => typeof part === "string"));
    },
  };
}

/** What is left of a roll, the next step first. @param {Point} at @param {number[]} steps */
function drawSteps(at, steps) {
  const pitch = Math.min(38, 226 / steps.length);
  const chips = steps.map((step, index) => {
    const x = (index - (steps.length - 1) / 2) * pitch;
    return group({ x, y: 0 }, "step", circle("", pitch / 2 - 1.5), text("", step));
  });
  return group(at, "steps", ...chips);
}
