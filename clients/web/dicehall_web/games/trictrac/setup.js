// The game of Tric-Trac that the start page offers.

/** @import { TricTracRulesJson } from "dicehall/v1" */
/** @import { Setup } from "../kind.js" */

import "../../locales/en/start.js";
import "../../locales/en/trictrac.js";
import { path } from "../../board/shapes.js";
import { svg } from "../../shared/dom.js";

/** @param {string} color Of the checkers. @param {number} degrees */
const side = (color, degrees) =>
  svg(
    "g",
    { class: color, transform: `rotate(${degrees} 7.5 7.5)` },
    svg("path", { fill: "#a5402d", d: "M.8 14.2l1-6 1 6M4.9 14.2l1-6 1 6M10.1 14.2l1-6 1 6" }),
    svg("path", { fill: "#35564a", d: "M2.9 14.2l1-6 1 6M8.1 14.2l1-6 1 6M12.2 14.2l1-6 1 6" }),
    path("dots large", "M1.8 13.2h0M1.8 11.3h0M1.8 9.4h0M9.1 13.2h0M9.1 11.3h0M11.1 13.2h0"),
  );

/** @type {Setup<TricTracRulesJson>[]} */
export const setups = [
  {
    title: "trictrac.title",
    icon: () => [
      svg("path", { fill: "#6b4226", d: "M0 0h15v15H0z" }),
      svg("path", { fill: "#dfbf8e", d: "M.8.8H7v13.4H.8zM8 .8h6.2v13.4H8z" }),
      side("white", 0),
      side("black", 180),
    ],
    modes: [
      { label: "mode.standard", about: "mode.standard.about", rules: {} },
      {
        label: "mode.traditional",
        about: "mode.traditional.about",
        rules: { oppositeDoubles: true, rollAgain: true, enterAllFirst: true },
      },
    ],
    sizes: [{ seats: 2, rules: {} }],
  },
];
