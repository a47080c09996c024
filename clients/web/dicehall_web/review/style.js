// The review's layout: one column, or the board beside the words where there is room.

/** @param {number} width In ems. */
export const reviewShapes = (width) => ({ wide: width >= 54 });

export const reviewStyle = `
:host { grid-template-columns: minmax(0, 72rem) 1fr; }
.content { display: grid; grid-template-columns: minmax(0, 1fr); gap: .75rem 2rem; }
progress { width: 100%; accent-color: var(--accent); }
.verdict { margin-bottom: .75rem; font-size: 1.05em; }
.verdict b { display: block; margin-bottom: .3rem; font-size: 1.35em; line-height: 1.2; }
.muted { margin-bottom: 1rem; color: var(--muted); font-size: .9em; }
dicehall-replay { height: min(92vh, var(--box-width) * 1.8, 44rem); background: none; }
dicehall-replay::part(save) { display: none; }
.advice { min-height: 2.9em; margin-top: .5rem; font-weight: 600; text-align: center; }

.chart { display: block; width: 100%; max-height: 60vh; border: 1px solid var(--line);
  border-radius: 14px; background: var(--surface); cursor: pointer; font-size: 11px; }
.chart text { fill: var(--muted); dominant-baseline: central; }
.chart .grid { stroke: var(--line); }
.chart polyline { fill: none; stroke-linejoin: round; }
.chart .casing { stroke: var(--muted); stroke-width: 3.2; }
.chart .chance { stroke-width: 2.2; }
.chart .now { stroke: var(--accent); stroke-dasharray: 3 3; stroke-width: 1.5; }
.chart .turning circle { fill: var(--text); stroke: var(--surface); }
.chart .turning text { fill: var(--surface); font-weight: 700; text-anchor: middle; }

ol { display: grid; gap: 6px; margin: 0 0 1.25rem; padding: 0; list-style: none; }
ol button { display: flex; align-items: center; gap: .6em; width: 100%; padding: .4em .75em; text-align: start; }
ol button[aria-current] { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent); }
ol b { flex: none; }

table { width: 100%; margin-bottom: .5rem; border-collapse: collapse; font-variant-numeric: tabular-nums; }
tr { border-bottom: 1px solid var(--line); }
th, td { padding: .35em .25em; text-align: end; }
td { white-space: nowrap; }
tbody th { display: flex; align-items: center; gap: .35em; }
thead th + th { width: 1%; padding-inline-start: .6em; }
thead th { font-size: .72em; overflow-wrap: normal; }
th:first-child { text-align: start; }

.wide .content { grid-template: "story board" auto "details board" 1fr / 26rem minmax(0, 1fr); }
.wide .board { position: sticky; top: 1.5rem; grid-area: board; align-self: start; }
.wide dicehall-replay { height: min(100vh - 9rem, 52rem); }
`;
