// A drawn face for each seat, until a page gives it a picture of its own.

import { svg } from "./dom.js";

const INK = "#262a38";
const LIGHT = "#fff8ec";
/** By seat, hair or a hat, and its colour. Any of them suits any name. */
const TOPS = [
  ["M-11 0C-14-17 14-17 11 0C8-3 6-5 5-7C1-4-6-3-11 0Z", "#5a3420"],
  ["M-12-3V-6H-11C-9-16 9-16 11-6H12V-3ZM-2-13A3 3 0 1 1 2-13Z", "#e8604c"],
  ["M-11-2L-13-11L-7-10L-5-16L0-12L5-16L7-10L13-11L11-2C6-8-6-8-11-2Z", INK],
  ["M-10 6H-14V-3C-13-18 13-18 14-3V6H10V-4C8-12-8-12-10-4Z", INK],
  ["M-11 0A5 5 0 0 1-9-9A5 5 0 0 1 0-13A5 5 0 0 1 9-9A5 5 0 0 1 11 0C7-8-7-8-11 0Z", "#8a4b22"],
  ["M-11-4C-11-17 11-17 11-6H16V-4Z", "#27577a"],
];
const BOT_EYES = ["M-5-2V1M5-2V1", "M-7 1L-5-2L-3 1M3 1L5-2L7 1", "M-6 0H-3M3 0H6"];

/** @param {string} d @param {string} fill */
const shape = (d, fill) => svg("path", { d, fill, stroke: "#0004", "stroke-width": 0.8 });
/** @param {string} d @param {string} stroke @param {number} width */
const line = (d, stroke, width) => svg("path", { d, fill: "none", stroke, "stroke-width": width });

/** @param {number} seat */
function person(seat) {
  const [top = "", color = INK] = TOPS[seat] ?? [];
  return [
    shape("M-15 22C-15 8 15 8 15 22Z", "#0005"),
    shape("M-11 0A11 11.5 0 1 0 11 0A11 11.5 0 1 0-11 0Z", LIGHT),
    shape(top, color),
    line("M-4 1V2M4 1V2", INK, 2.4),
    line("M-3.5 6Q0 9 3.5 6", INK, 1.4),
  ];
}

/** @param {number} seat */
const bot = (seat) => [
  shape("M-11 22V17Q-11 11-5 11H5Q11 11 11 17V22Z", "#0005"),
  line("M0-10V-14M-14-2V3M14-2V3", INK, 2.4),
  line("M0-15V-15", "#ffe14d", 4.5),
  shape("M-13-4Q-13-10-7-10H7Q13-10 13-4V5Q13 11 7 11H-7Q-13 11-13 5Z", "#e6ebf5"),
  line("M-5-.5H5", INK, 11),
  line(BOT_EYES[seat % BOT_EYES.length] ?? "", "#6ff0ff", 2.2),
  line("M-3 8H3", INK, 1.2),
];

/** @param {number} seat @param {boolean} isBot */
export const face = (seat, isBot) =>
  svg(
    "svg",
    { class: isBot ? "robot" : "person", viewBox: "-20 -20 40 40", "aria-hidden": "true" },
    ...(isBot ? bot : person)(seat),
  );
