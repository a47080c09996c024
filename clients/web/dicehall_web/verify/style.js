// The looks of the check: its verdict, its findings and its charts.

export const verifyStyle = `
section { margin: 1.75rem 0; }
ul { margin: 0; padding-inline-start: 1.25rem; }
li { margin: .4rem 0; }
.about, .note { margin-top: 1rem; }
.about, .note, figcaption small, dt { color: var(--muted); font-size: .9em; }

.verdict {
  --tone: light-dark(#8a5a00, #f2c14e);
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: .25rem .75rem;
  align-items: center;
  padding: 1rem;
  border: 2px solid var(--tone);
  border-radius: 14px;
  background: var(--surface);
}
.passed { --tone: light-dark(#17753f, #5fd493); }
.dice-only { --tone: var(--accent); }
.failed { --tone: var(--danger); }
.verdict h2 { margin: 0; }
.verdict p { grid-column: 2; }
.sign { width: 2rem; border-radius: 50%; background: var(--tone); color: var(--surface);
  font-weight: 700; line-height: 2rem; text-align: center; }

.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr)); gap: .75rem; }
figure { margin: 0; padding: .75rem; border: 1px solid var(--line); border-radius: 14px; background: var(--surface); }
figcaption { display: flex; gap: .5rem; align-items: center; white-space: nowrap; }
figcaption small { margin-inline-start: auto; }
figcaption bdi { overflow: hidden; font-weight: 600; text-overflow: ellipsis; }
.bars { display: block; max-width: 22rem; margin: .25rem auto 0; }
.bar { fill: var(--bar); }
.bars line { stroke: var(--muted); stroke-dasharray: 4 3; }
/* The outline keeps a number legible where the dashed line crosses it. */
.bars text { fill: var(--text); font-size: 11px; text-anchor: middle; stroke: var(--surface);
  stroke-width: 4px; paint-order: stroke; }
.face rect { fill: none; stroke: var(--muted); }
.face circle { fill: var(--text); }

dl { margin: 0; }
dd { margin: 0 0 .5rem; font-family: ui-monospace, monospace; font-size: .85em; user-select: all; }
`;
