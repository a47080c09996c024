// How every board looks. A game's layout adds a sheet of its own.

import { SHAPES } from "../shared/colors.js";

export const boardStyle = `
:host {
  --mark: var(--dicehall-mark, #ffe14d);
  --ink: #1b1d26;
  position: relative; width: 100%; height: auto; max-height: 100%; aspect-ratio: 1;
}
.box { display: grid; place-items: center; }
${Object.keys(SHAPES)
  .map((color) => `.${color} { --seat: var(--${color}); }`)
  .join("")}
.stage { position: relative; width: min(var(--box-width), var(--box-height) * var(--ratio)); aspect-ratio: var(--ratio);
  border-radius: 3.3%; box-shadow: 0 4px 14px #0003; outline-offset: 0; direction: ltr; user-select: none; -webkit-user-select: none;
  touch-action: manipulation; -webkit-tap-highlight-color: transparent; }
svg, .targets { position: absolute; inset: 0; width: 100%; height: 100%; }
svg { overflow: visible; stroke-linecap: round; stroke-linejoin: round; forced-color-adjust: none; }
.live { will-change: transform; }
[data-note] { cursor: help; }
text { font-weight: 700; text-anchor: middle; }
.targets { pointer-events: none; overflow: hidden; overflow: clip; /* optional */ }
.targets button { position: absolute; pointer-events: auto; width: auto; height: auto; min-width: 0; min-height: 0;
  padding: 0; border: 0; border-radius: calc(min(var(--box-width), var(--box-height)) * .07); background: none; forced-color-adjust: none; }
.note { position: absolute; inset: 2% 0 auto; z-index: 2; width: fit-content; max-width: 94%; margin: 0 auto; pointer-events: none; }
.note.low { inset: auto 0 2%; }
.note:not(:empty) { padding: .45em .9em; border-radius: 1em; background: var(--text); color: var(--surface);
  box-shadow: 0 4px 16px #0005; font-size: .9em; font-weight: 600; text-align: center; }
.targets [data-action=piece] { touch-action: none; }
.targets [data-action=destination] { z-index: 1; }
.targets :focus-visible { outline: 3px solid #fff; outline-offset: -5px;
  box-shadow: inset 0 0 0 7px var(--ink); }

.paint { fill: var(--seat); }
.shadow { fill: #0005; }
.rim { fill: #fff; stroke: #0008; }
.white .rim { fill: color-mix(in srgb, var(--seat) 88%, #754); /* optional */ }
@supports not (color: color-mix(in srgb, red, red)) { .white .rim { fill: var(--seat); } }
.black .rim { fill: var(--seat); stroke: #c9c6d0; stroke-width: 1.3; }
.emblem { transform: scale(.9); }
:is(.white, .black) .emblem { opacity: .4; }
.count circle { fill: var(--ink); stroke: #fff; stroke-width: 1.5; }
.count text { fill: #fff; font-size: 17px; }
:is(.white, .black) .count { scale: 1.15; /* optional */ }
:is(.white, .black) .count circle { fill: var(--seat); stroke: none; }
.white .count text { fill: var(--ink); }

.edge { fill: #a9a396; stroke: #0005; }
.face { fill: #fffefa; stroke: #0003; stroke-width: .7; }
.pip { fill: var(--ink); }
.blank { fill: var(--ink); font-size: 26px; }
.black .face { fill: var(--seat); stroke: #c9c6d0; }
.black .edge { fill: #111; }
.black :is(.pip, .blank) { fill: #fff; }
.used { opacity: .45; }
.used > g { transform: scale(.78); }

.casing, .stroke { fill: none; stroke: var(--mark); stroke-width: 4; }
.casing { stroke: var(--ink); stroke-width: 7; }
.movable:not(.selected) .stroke { stroke-dasharray: 7 7.14; stroke-linecap: butt; }
.capture .stroke { stroke: #ff5a4d; stroke-width: 3; }
.capture .casing { stroke: #fff; stroke-width: 6; }
.hint .stroke { stroke: #5fe3ff; stroke-width: 5; }
.hint .casing { stroke-width: 8.5; }
.landing, .destination circle, .pill rect { fill: var(--mark); stroke: var(--ink); stroke-width: 2; }
.destination text, .pill text { fill: var(--ink); font-size: 20px; }
:is(.capture, .to, .from, .kill) > * { transform: scale(var(--zoom)); }
.dots, .from { fill: none; stroke: var(--trail); stroke-width: 2.5; opacity: .6; }
.dots { stroke-width: 4.5; stroke-dasharray: 0 10; }
.to { fill: var(--trail); opacity: .4; }
.kill { fill: #ff8a3d; stroke: var(--ink); stroke-width: 1.5; }
.burst { fill: var(--mark); stroke: #ff5a4d; stroke-width: 1.5; opacity: 0; }

@media (prefers-reduced-motion: no-preference) {
  .movable .stroke { animation: spin 5s linear infinite; }
  .stage:has([data-action=roll]) .ready { animation: rock 1.8s ease-in-out infinite; } /* optional */
}
@keyframes spin { to { transform: rotate(1turn); } }
@keyframes rock { 10%, 30% { transform: rotate(-9deg); } 20% { transform: rotate(9deg); } 40% { transform: rotate(0deg); } }
`;
