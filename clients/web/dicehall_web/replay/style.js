// The replay's layout: a column in a tall box, and the board beside the rest in a wide one.

import { styleSheet } from "../shared/dom.js";

export const replaySheet = styleSheet(`
:host { display: block; height: min(90dvh, 48rem); }
:host([hidden]) { display: none; }
.frame { height: 100%; container-type: size; border-radius: 14px; }
.dropping { outline: 3px dashed var(--accent); outline-offset: -3px; }
p { margin: 0; overflow-wrap: anywhere; }

.player {
  display: grid;
  grid-template: "who" auto "board" minmax(0, 1fr) "caption" auto "controls" auto / minmax(0, 1fr);
  gap: 6px;
  height: 100%;
  outline: none;
}
.who { grid-area: who; min-height: 0; }
dicehall-board { grid-area: board; width: 100%; height: 100%; }
/* Its height is fixed, so that a longer sentence does not resize the board. */
.caption {
  grid-area: caption;
  align-content: safe center;
  height: 2.6em;
  overflow: hidden;
  line-height: 1.3;
  text-align: center;
  text-wrap: balance;
}
.caption b { display: block; font-weight: 600; }
/* A small box has room for the last step or for the result. */
@container (height <= 30rem) or (width < 40rem) {
  .caption:has(b) { font-size: 0.9em; height: calc(2.6em / 0.9); }
  .caption:has(b) span { display: none; }
}

.controls { grid-area: controls; }
.controls > div { display: flex; align-items: center; gap: 6px; }
.controls input { flex: 1; min-width: 0; height: 44px; margin: 0; accent-color: var(--accent); }
.counter { color: var(--muted); font-variant-numeric: tabular-nums; text-align: end; white-space: nowrap; }
.controls button { display: grid; flex: 1; place-items: center; padding: 0; }
.controls button.primary { flex: 1.5; }
.controls svg { width: 24px; height: 24px; fill: currentColor; }
[aria-disabled="true"] { opacity: 0.4; cursor: default; }

.notice {
  display: grid;
  place-content: center;
  height: 100%;
  padding: 1.5rem;
  border: 2px dashed var(--line);
  border-radius: inherit;
  text-align: center;
}
.notice p { max-width: 30rem; line-height: 1.45; }
.notice p:not(:empty) { margin: 0 auto 1rem; }
.problem { color: var(--danger); font-weight: 600; }

@container (aspect-ratio > 1.15) {
  .player {
    grid-template:
      "board who" minmax(0, 1fr) "board caption" auto "board controls" auto
      / minmax(0, 130cqh) clamp(18.5rem, 28cqw, 22rem);
    justify-content: center;
    column-gap: clamp(8px, 2cqw, 28px);
  }
}
@container (aspect-ratio > 1.15) and (height > 30rem) {
  .player {
    grid-template-areas: "board ." "board who" "board caption" "board controls" "board .";
    grid-template-rows: 1fr auto auto auto 1fr;
  }
  .caption { height: 7em; }
}
@container (aspect-ratio > 1.15) and (height > 36rem) {
  .who { --seat-columns: 1; --seat-height: 3.4em; }
}
`);
