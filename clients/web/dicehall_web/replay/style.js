// The replay's layout: a column in a tall box, and the board beside the rest in a wide one.

/** @param {number} width @param {number} height In ems. */
export function replayShapes(width, height) {
  const wide = width > 1.15 * height;
  const small = height <= 30 || width < 40;
  return { wide, small, roomy: wide && height > 30, spare: wide && height > 36 };
}

export const replayStyle = `
.content { height: 100%; }

.player {
  display: grid;
  grid-template: "who" auto "board" minmax(0, 1fr) "caption" auto "controls" auto / minmax(0, 1fr);
  gap: 6px;
  height: 100%;
  outline: none;
}
.who { grid-area: who; min-height: 0; }
.scripted { margin-bottom: 4px; font-size: 0.85em; font-weight: 600; text-align: center; }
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
.small .caption.ended { font-size: 0.9em; height: calc(2.6em / 0.9); }
.small .caption.ended span { display: none; }

.controls { grid-area: controls; }
.controls > div { display: flex; align-items: center; gap: 6px; }
.controls input { flex: 1; min-width: 0; height: 44px; margin: 0; accent-color: var(--accent); }
.counter { color: var(--muted); font-variant-numeric: tabular-nums; text-align: end; white-space: nowrap; }
.controls button { display: grid; flex: 1; place-items: center; padding: 0; }
.controls button.primary { flex: 1.5; }
.controls [part="save"] { flex: none; border: 0; background: none; }
.controls svg { width: 24px; height: 24px; fill: currentColor; }
[aria-disabled="true"] { opacity: 0.4; cursor: default; }

.wide .player {
  grid-template:
    "board who" minmax(0, 1fr) "board caption" auto "board controls" auto
    / minmax(0, calc(var(--box-height) * 1.3)) clamp(18.5rem, var(--box-width) * .28, 22rem);
  justify-content: center;
  column-gap: clamp(8px, var(--box-width) * .02, 28px);
}
.roomy .player {
  grid-template-areas: "board ." "board who" "board caption" "board controls" "board .";
  grid-template-rows: 1fr auto auto auto 1fr;
}
.roomy .caption { height: 7em; }
.spare .who { --seat-columns: 1; --seat-height: 3.4em; }
`;
