// Small drawings that the games share.

/** @import { Color } from "../shared/colors.js" */
/** @import { Point, Spot } from "./layout.js" */

import { inkOn, SHAPES } from "../shared/colors.js";
import { svg } from "../shared/dom.js";

export const STAR = "M0-14L4-5L14-4L7 3L9 12L0 7L-9 12L-7 3L-14-4L-4-5Z";
const BLAST =
  "M0-33L8-19L23-23L19-8L33 0L19 8L23 23L8 19L0 33L-8 19L-23 23L-19 8L-33 0L-19-8L-23-23L-8-19Z";
const ORIGIN = { x: 0, y: 0 };

/** @param {Point} point @param {string} name Its class. @param {...(Node | false)} children */
export const group = ({ x, y }, name, ...children) =>
  svg("g", { class: name, transform: `translate(${x} ${y})` }, ...children);

/** @param {string} name @param {number} r */
export const circle = (name, r) => svg("circle", { class: name, r });

/** @param {string} name @param {string} d @param {string} [transform] */
export const path = (name, d, transform) => svg("path", { class: name, d, transform });

/** @param {string} name @param {string | number} words */
export const text = (name, words, x = 0, y = 0) =>
  svg("text", { class: name, x, y, dy: ".35em" }, String(words));

/** @param {string} name @param {number[]} box Left, top, width, height and corner radius. */
export const rect = (name, ...[x, y, width, height, rx]) =>
  svg("rect", { class: name, x, y, width, height, rx });

/** A label on a rounded plate. @param {Point} point @param {string} words */
export function pill(point, words) {
  const half = Math.max(44, 7 * words.length + 12);
  return group(point, "pill", rect("", -half, -17, 2 * half, 34, 17), text("", words));
}

/** The light that falls on a piece. */
export function gloss() {
  const stops = ["#fff7", "#fff0", "#0004"].map((color, index) =>
    svg("stop", { offset: index / 2, "stop-color": color }),
  );
  return svg("radialGradient", { id: "gloss", cx: 0.38, cy: 0.28, r: 0.85 }, ...stops);
}

/** @param {Color} color */
export function piece(color) {
  return svg(
    "g",
    { class: `piece ${color}`, part: `piece ${color}` },
    svg("circle", { class: "shadow", r: 19, cy: 2.5 }),
    circle("rim", 18.5),
    circle("paint", 15),
    svg("circle", { r: 15, fill: "url(#gloss)" }),
    svg("path", { class: "emblem", d: SHAPES[color], fill: inkOn(color) }),
  );
}

/** How many pieces a stack has. @param {Spot} spot */
export const badge = ({ count, corner = ORIGIN }) =>
  group(corner, "count", circle("", 10.5), text("", count));

/** A line with a head, which stops short of its last point. @param {string} name @param {Point[]} points */
export function arrow(name, points) {
  const [from, to] = points.slice(-2);
  if (!from || !to) return svg("g");
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const back = (length = 0, turn = 0) =>
    `${to.x - length * Math.cos(angle + turn)} ${to.y - length * Math.sin(angle + turn)}`;
  const d = `${line(points.slice(0, -1))}L${back(4)}M${back(16, 0.6)}L${back(3)}L${back(16, -0.6)}`;
  return svg("g", { class: name }, path("casing", d), path("stroke", d));
}

/** Where a move went. A kill leaves a mark of its own. @param {Point[]} route @param {boolean} kill */
export function trail(route, kill) {
  const [from = ORIGIN, to = ORIGIN] = [route[0], route.at(-1)];
  return svg(
    "g",
    {},
    path("dots", line(route)),
    group(from, "from", circle("", 11)),
    kill ? group(to, "kill", path("", BLAST)) : group(to, "to", circle("", 25)),
  );
}

/** @param {Point[]} points */
const line = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
