// The games of Tric-Trac that the start page offers.

/** @import { TricTracRulesJson } from "dicehall/v1" */
/** @import { Setup } from "../kind.js" */

import "../../locales/en/start.js";
import { path } from "../../board/shapes.js";
import { svg } from "../../shared/dom.js";

/** @type {Setup<TricTracRulesJson>} */
export const setup = {
  icon: () => [
    svg("path", { fill: "#dfbf8e", d: "M0 0h15v15H0z" }),
    svg("path", { fill: "#a5402d", d: "M0 0l2 7 2-7M7.5 0l2 7 2-7M3.5 15l2-7 2 7M11 15l2-7 2 7" }),
    svg("path", { fill: "#35564a", d: "M3.5 0l2 7 2-7M11 0l2 7 2-7M0 15l2-7 2 7M7.5 15l2-7 2 7" }),
    path("pieces", "M2 13.3h0M2 10.1h0M9.5 13.3h0"),
    path("pieces dark", "M13 1.7h0M13 4.9h0M5.5 1.7h0"),
  ],
  modes: {
    "mode.standard": {
      about: "mode.standard.about",
      rules: {},
    },
    "mode.traditional": {
      about: "mode.traditional.about",
      rules: { oppositeDoubles: true, rollAgain: true, enterAllFirst: true },
    },
  },
  sizes: { "size.two": { seats: 2, rules: {} } },
  defaultSize: "size.two",
};
