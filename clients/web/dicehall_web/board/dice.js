// Draws dice, and tumbles them.

/** @import { Color } from "../shared/colors.js" */
/** @import { Area } from "./layout.js" */

import { svg } from "../shared/dom.js";
import { group, rect, text } from "./shapes.js";

/** @typedef {{value?: number, used?: boolean}} Die One with no value is still to be rolled. */

/** Each face's pips, as cells of a 3 by 3 grid. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {Required<Area>} tray
 * @param {Color} color
 * @param {Die[]} dice
 * @param {number} ms How long they tumble.
 */
export function drawDice(tray, color, dice, ms = 0) {
  const columns = Math.min(dice.length, 2);
  const rows = Math.ceil(dice.length / 2);
  const pitch = Math.min(tray.width / columns, tray.height / rows, 84);
  const drawn = dice.map(({ value = 0, used }, index) => {
    const inRow = Math.min(columns, dice.length - (index & 2));
    const x = ((index % 2) - (inRow - 1) / 2) * pitch;
    const y = ((index >> 1) - (rows - 1) / 2) * pitch;
    const body = svg("g", { class: value ? "" : "ready" }, face(value));
    if (ms) tumble(body, value, ms, index % 2 ? -1 : 1);
    const transform = `translate(${x} ${y}) scale(${pitch / 46})`;
    return svg(
      "g",
      { class: used ? "die used" : "die", part: "die", "data-value": value, transform },
      body,
    );
  });
  return group(tray, `dice ${color}`, ...drawn);
}

/** The centres of a face's pips. @param {number} value @param {number} gap Between two rows. */
export const pipsOf = (value, gap) =>
  [...(PIPS[value] ?? "")]
    .map(Number)
    .map((cell) => ({ cx: (cell % 3) * gap - gap, cy: Math.floor(cell / 3) * gap - gap }));

/** @param {number} value */
function face(value) {
  const r = value === 1 ? 5.5 : 3.9;
  const pips = pipsOf(value, 10.5).map((at) => svg("circle", { class: "pip", ...at, r }));
  return svg(
    "g",
    {},
    rect("edge", -20, -19, 40, 42, 9),
    rect("face", -20, -20, 40, 40, 9),
    !value && text("blank", "?"),
    value > 6 && text("blank", value),
    ...pips,
  );
}

/**
 * @param {SVGElement} body
 * @param {number} value
 * @param {number} ms
 * @param {number} way 1 or -1.
 */
function tumble(body, value, ms, way) {
  for (const index of [0, 1, 2, 3]) {
    const passing = body.appendChild(face(((value + index * 2) % 6) + 1));
    const showing = { delay: index * ms * 0.17, duration: ms * 0.17 };
    passing.setAttribute("opacity", "0");
    passing.animate({ opacity: [1, 1] }, showing);
  }
  const transform = [
    `translate(${-16 * way}px, 12px) rotate(${-400 * way}deg) scale(.7)`,
    `translate(${-6 * way}px, -12px) rotate(${-190 * way}deg) scale(1.25, 1.05)`,
    `translate(${3 * way}px, 3px) rotate(${-50 * way}deg) scale(.88, 1)`,
    `translate(0, -3px) rotate(${12 * way}deg) scale(1.06)`,
    "translate(0, 0) rotate(0deg) scale(1)",
  ];
  body.animate({ transform }, ms);
}
