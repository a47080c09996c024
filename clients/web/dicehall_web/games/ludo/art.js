// What is printed on each board, and where its yards hold their tokens and dice.

/** @import { Color } from "../../shared/colors.js" */
/** @import { Board, Square } from "./squares.js" */

import { circle, group, path, rect, STAR, text } from "../../board/shapes.js";
import { SHAPES } from "../../shared/colors.js";
import { svg } from "../../shared/dom.js";
import { numberOf, turned } from "./squares.js";

export const SIZE = 612;
const ARROW = "M0 10V-10M-8-2L0-10L8-2";

/** @type {Record<string, Color[]>} By arm. */
const COLORS = {
  ludo: ["red", "blue", "yellow", "green", "purple", "orange"],
  maedn: ["red", "black", "yellow", "green"],
  parchis: ["yellow", "blue", "red", "green", "purple", "orange"],
};

/** @param {Board} board @param {number} arm */
export const colorOf = (board, arm) => COLORS[board.name]?.[arm] ?? "red";

export const style = `
:host {
  --frame: var(--dicehall-frame, light-dark(#39405a, #333a54));
  --square: var(--dicehall-square, light-dark(#fffdf7, #eceef2));
  --print: var(--dicehall-print, var(--ink));
}
.frame { fill: var(--frame); }
.square { fill: var(--square); }
.empty .paint { fill: color-mix(in srgb, var(--seat) 38%, var(--square)); /* optional */ }
.sheen { fill: url(#sheen); }
.crest { fill: var(--seat); opacity: .3; }
.empty .crest { display: none; }
.inlay { fill: none; stroke: #fff4; stroke-width: 1.5; }
.socket { fill: #0003; stroke: #fff5; stroke-width: 2; }
.tray { fill: color-mix(in oklab, var(--seat) 22%, var(--square)); /* optional */
  stroke: #0002; stroke-width: 3; }
.empty :is(.socket, .tray, .inlay) { opacity: .35; }
.way { fill: none; stroke: #fff; stroke-width: 3.5; }
.way.home { stroke: var(--seat); }
.empty .way.home { display: none; }
.safe { fill: #9aa0b4; }
.turn { fill: none; stroke: #fff; stroke-width: 6; }
.left { fill: var(--square); opacity: .65; }
.lock { fill: #fff; }
.lock circle, .barrier { fill: var(--ink); opacity: .85; }
.barrier { stroke: #fff; stroke-width: 2; }
.shackle { fill: none; stroke: #fff; stroke-width: 2.5; }
.medal .star { fill: var(--metal); stroke: #0007; stroke-width: .8; }
.tick { fill: none; stroke: var(--ink); stroke-width: 6; }
.medal text { fill: var(--ink); font-size: 38px; }
.last { --trail: var(--print); }
.number { fill: var(--print); font-size: 20px; letter-spacing: -1px; }
.parchis :is(.square, .paint) { stroke: var(--ink); stroke-width: .7; }
.shade { fill: #5b6478; opacity: .35; }
.parchis .safe { fill: var(--square); }
.black .rim { fill: #fff; stroke: #0008; stroke-width: 1; }
.black .emblem { opacity: 1; }
.maedn .yard .paint { fill: color-mix(in srgb, var(--seat) 45%, var(--square)); /* optional */ }
.maedn { --square: var(--dicehall-square, #fffdf7); }
.maedn .frame { fill: var(--dicehall-frame, #f6dc82); stroke: var(--red); stroke-width: 5; }
.maedn circle, .track { stroke: var(--ink); stroke-width: 2; }
.maedn .tray { fill: var(--square); stroke: var(--seat); opacity: .5; }
.maedn text { fill: #fff; font-size: 17px; }
.maedn :is(.yellow, .empty) text { fill: var(--ink); }
.track { fill: none; }
@supports not (color: color-mix(in srgb, red, red)) {
  .empty .paint, .maedn .yard .paint { fill: var(--seat); fill-opacity: .4; }
  .tray { fill: var(--square); }
}
`;

/**
 * Sizes in the picture, for the first arm. `zoom` is a square's length over that on the standard
 * board, and `spread` is how far a yard's sockets are from its middle, across and down.
 * @param {Board} board
 */
export function sizesOf({ size, yardRadius, points, name, isStandard }) {
  const unit = (SIZE - 12) / size;
  const [x = 0, y = 0] = points[0] ?? [];
  const at = (out = 0) => ({ x: (x - out) * unit, y: (y + out) * unit });
  const radius = yardRadius * unit;
  const shared = { unit, zoom: unit / 40, radius, yard: at(), tray: at() };
  if (isStandard) return { ...shared, spread: 80, socket: 29, dish: 77 };
  if (name !== "maedn") {
    return { ...shared, spread: radius * 0.52, socket: radius * 0.25, dish: radius * 0.49 };
  }
  return {
    ...shared,
    radius: unit,
    yard: at(1),
    tray: at(-1),
    spread: unit / 2,
    socket: 26,
    dish: 46,
  };
}

/** Draws as for a square of the first arm, 40 long. @param {Board} board @param {Square} square @param {...(Node | false)} children */
export function onSquare(board, { x, y, angle }, ...children) {
  const { unit, zoom } = sizesOf(board);
  const transform = `translate(${x * unit} ${y * unit}) rotate(${angle}) scale(${zoom})`;
  return svg("g", { transform }, ...children);
}

/** Any other has round ones. @param {Board} board */
export const hasSquareYards = (board) => board.isStandard || board.name === "maedn";

/** @param {Board} board @param {string} name */
export function yardShape(board, name, inset = 1, corner = 14) {
  const half = sizesOf(board).radius - inset;
  return rect(name, -half, -half, 2 * half, 2 * half, hasSquareYards(board) ? corner : half);
}

/**
 * @param {Board} board
 * @param {number} view How far it is turned, in degrees.
 * @param {number[]} used The arms that have a seat.
 * @param {boolean} [hasSafeSquares]
 */
export function art(board, view, used, hasSafeSquares) {
  const { name, squares, length, ring, safe, turn, width } = board;
  const { unit, tray, dish } = sizesOf(board);
  const seen = squares.slice(0, length).map((square) => turned(square, view));
  const track = `M${seen.map(({ x, y }) => `${x * unit} ${y * unit}`).join("L")}Z`;
  /** @param {(board: Board) => (Node | false)[]} draw */
  const everyArm = (draw) =>
    board.routes.map((_, arm) => {
      const color = `${colorOf(board, arm)}${used.includes(arm) ? "" : " empty"}`;
      return svg("g", { class: color, transform: `rotate(${view + arm * turn})` }, ...draw(board));
    });
  const tip = name === "ludo" && squares[board.lastOnRing];
  const arms = everyArm(firstArm);
  if (tip) arms.push(...everyArm(() => [onSquare(board, tip, path("way home", ARROW))]));
  /** @param {number} angle */
  const shelter = (angle) =>
    svg(
      "g",
      { transform: `rotate(${angle})` },
      rect("shade", 1 - 20 * width, -19, 40 * width - 2, 38),
      circle("safe", 6 * width),
    );
  const prints = seen.flatMap((square, index) => {
    const [number, along] = [numberOf(board, index), index % ring.length];
    const isSafe = (hasSafeSquares || number) && along && safe.some((at) => at === along);
    // A number stands at the arm's edge, where a lone token leaves it in view.
    const lane = Math.round(turned(square, -square.angle).x / width) || 1;
    const edge = turned(
      { x: Math.sign(lane) * (width / 2 - (number > 99 ? 0.5 : 0.36)), y: 0 },
      square.angle,
    );
    const label = text("number", number, edge.x * 40, edge.y * 40);
    const mark = isSafe && (number ? shelter(square.angle) : path("safe", STAR));
    return mark || number
      ? onSquare(board, { ...square, angle: 0 }, mark || false, !!number && label)
      : [];
  });
  const frame = rect("frame", -SIZE / 2, -SIZE / 2, SIZE, SIZE, 20);
  const middle = { x: SIZE / 2, y: SIZE / 2 };
  const crests = used.map((arm) => {
    const color = colorOf(board, arm);
    const crest = path("crest", SHAPES[color], `scale(${dish / 24})`);
    return group(turned(tray, view + arm * turn), color, crest);
  });
  const ground = [frame, name === "maedn" && path("track", track)];
  return [sheen(), group(middle, name, ...ground, ...arms, ...crests, ...prints)];
}

/** The light on a yard, which looks the same however the board is turned. */
function sheen() {
  const stops = ["#fff5", "#fff0", "#0003"].map((color, index) =>
    svg("stop", { offset: index / 2, "stop-color": color }),
  );
  return svg("radialGradient", { id: "sheen", r: 0.95 }, ...stops);
}

/** Its yard, its way home, and the ring from its start to the next. @param {Board} board */
function firstArm(board) {
  const { name, width, ring, home, points } = board;
  const { unit, yard, tray, spread, socket, dish } = sizesOf(board);
  const isRound = name === "maedn";
  /** @type {(cell: number[], ...children: (Node | false)[]) => SVGElement} */
  const on = ([x = 0, y = 0, angle = 0], ...children) =>
    onSquare(board, { x, y, angle }, ...children);
  const cell = (/** @type {string} */ fill) =>
    isRound
      ? circle(fill, 16.5)
      : rect(fill, 1 - 20 * width, -19, 40 * width - 2, 38, name === "ludo" ? 6 : 1);
  const sockets = [-spread, spread].flatMap((x) =>
    [-spread, spread].map((y) =>
      group({ x, y }, "", isRound ? circle("paint", socket - 3) : circle("socket", socket)),
    ),
  );
  const [across = 0, down = 0] = (points[1] ?? []).map((length) => Math.abs(length) * unit);
  return [
    ...ring.map((square, at) =>
      on(square, cell(at ? "square" : "paint"), !at && path("way", ARROW)),
    ),
    ...(isRound
      ? [
          ...home.map((square, at) => on(square, cell("paint"), text("", "abcd".charAt(at)))),
          group(yard, "yard", ...sockets),
        ]
      : [
          ...home.slice(0, -1).map((square) => on(square, cell("paint"))),
          path("paint", `M0 1.5L${across - 2.5} ${down - 1}H${2.5 - across}Z`),
          group(
            yard,
            "yard",
            yardShape(board, "paint"),
            yardShape(board, "sheen"),
            yardShape(board, "inlay", 8, 10),
            ...sockets,
          ),
        ]),
    group(tray, "", circle("tray", dish)),
  ];
}
