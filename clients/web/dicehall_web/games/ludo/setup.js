// The games of the Ludo family that the start page offers.

/** @import { LudoRulesJson } from "dicehall/v1" */
/** @import { Setup } from "../kind.js" */

import "../../locales/en/ludo.js";
import "../../locales/en/start.js";
import { path, rect } from "../../board/shapes.js";
import { svg } from "../../shared/dom.js";

/** @type {(counts: number[], rules?: LudoRulesJson) => Setup<LudoRulesJson>["sizes"]} */
const tables = (counts, rules) =>
  counts.map((seats) => ({ seats, rules: { playerCount: seats, ...rules } }));

/** Draws the first arm once in each colour. @type {(colors: string[], arm: () => Node[]) => SVGElement[]} */
const arms = (colors, arm) =>
  colors.map((color, at) =>
    svg("g", { class: color, transform: `rotate(${at * 90} 7.5 7.5)` }, ...arm()),
  );

/** @type {Setup<LudoRulesJson>[]} */
export const setups = [
  {
    title: "ludo.title",
    icon: () => [
      rect("paper", 0, 0, 15, 15),
      ...arms(["red", "blue", "yellow", "green"], () => [
        path("own", "M0 9h6v6H0zM6 9h3L7.5 7.5z"),
        path("own", "M7 9h1v5H7z"),
        path("grid", "M6 9v6M7 9v6M8 9v6M9 9v6M6 9h3M6 10h3M6 11h3M6 12h3M6 13h3M6 14h3"),
        rect("paper", 1, 10, 4, 4, 0.9),
        path("dots", "M2.1 11.1h0M3.9 11.1h0M2.1 12.9h0M3.9 12.9h0"),
      ]),
    ],
    modes: [
      {
        label: "mode.classic",
        about: "mode.classic.about",
        rules: { preset: "LUDO_PRESET_CLASSIC" },
      },
      { label: "mode.quick", about: "mode.quick.about", rules: { preset: "LUDO_PRESET_QUICK" } },
      { label: "mode.master", about: "mode.master.about", rules: { preset: "LUDO_PRESET_MASTER" } },
      {
        label: "mode.points",
        about: "mode.points.about",
        rules: { preset: "LUDO_PRESET_POINTS", points: { turnLimit: 20 } },
      },
      {
        label: "mode.timed",
        about: "mode.timed.about",
        rules: { preset: "LUDO_PRESET_POINTS" },
        isTimed: true,
      },
      { label: "mode.plain", about: "mode.plain.about", rules: {} },
    ],
    // On the larger boards the turn always goes clockwise.
    sizes: [
      ...tables([2], { clockwiseTurns: true, oppositeSeats: true }),
      ...tables([3, 4], { clockwiseTurns: true }),
      ...tables([5, 6]),
      {
        seats: 4,
        label: "size.teams",
        rules: { playerCount: 4, clockwiseTurns: true, partners: true },
      },
    ],
    switches: { "switch.bounce": { bounceBack: true } },
  },
  {
    title: "ludo.parchis",
    languages: ["es"],
    icon: () => [
      rect("paper", 0, 0, 15, 15),
      ...arms(["green", "red", "blue", "yellow"], () => [
        path("own", "M6.7 9.2h1.6v5H6.7zM5.8 9.2h3.4L7.5 7.5z"),
        path("grid", "M5 10v5M6.7 9.2V15M8.3 9.2V15M10 10v5M5 10l.8-.8"),
        path("grid", "M5 10h5M5 10.85h5M5 11.7h5M5 12.55h5M5 13.4h5M5 14.2h5"),
        rect("own", 0.3, 10.3, 4.4, 4.4, 2.2),
        rect("paper", 1.3, 11.3, 2.4, 2.4, 1.2),
        path("dots", "M2.5 12.5h0"),
      ]),
    ],
    modes: [
      {
        label: "ludo.parchis",
        about: "mode.parchis.about",
        rules: { variant: "LUDO_VARIANT_PARCHIS" },
      },
    ],
    sizes: tables([2, 3, 4, 5, 6]),
  },
  {
    title: "ludo.maedn",
    languages: ["de", "nl"],
    icon: () => [
      rect("cardboard", 0, 0, 15, 15),
      ...arms(["red", "black", "yellow", "green"], () => [
        path("track", "M8.8 14H6.2V8.8H1"),
        path("dots empty", "M7.5 14h0M6.2 12.7h0M6.2 11.4h0M6.2 10.1h0M6.2 8.8h0"),
        path("dots empty", "M4.9 8.8h0M3.6 8.8h0M2.3 8.8h0M1 8.8h0"),
        path("dots small", "M6.2 14h0M7.5 12.7h0M7.5 11.4h0M7.5 10.1h0M7.5 8.8h0"),
        path("dots", "M1.6 11.6h0M3.4 11.6h0M1.6 13.4h0M3.4 13.4h0"),
      ]),
    ],
    modes: [
      {
        label: "ludo.maedn",
        about: "mode.maedn.about",
        rules: { variant: "LUDO_VARIANT_MAEDN", startOnBoard: 1 },
      },
    ],
    sizes: tables([2, 3, 4]),
    switches: { "switch.threeTries": { threeTries: true } },
  },
];
