// The table's layout. In a tall box the players sit above and below the board, each at their own
// corner. On a sideways phone they sit left and right of it, and otherwise in a panel beside it.

/** @param {number} width @param {number} height In ems. */
export function tableShapes(width, height) {
  const wide = width > height + 3;
  const spare = height - width;
  return {
    wide,
    tall: !wide,
    roomy: wide && height > 34,
    low: wide && height <= 34,
    short: !wide && spare < 15 && height < 40,
    long: !wide && (spare > 22 || height > 56),
    small: width < 30 || height < 42,
  };
}

export const tableStyle = `
.box { line-height: 1.3; }
p, h2, ol { margin: 0; padding: 0; overflow-wrap: anywhere; }
ol { list-style: none; }

.icon { flex: none; width: 1.35em; height: 1.35em; fill: none; stroke: currentColor; stroke-width: 2;
  stroke-linecap: round; stroke-linejoin: round; }
[dir=rtl] .log-icon { transform: scaleX(-1); }

.table { position: relative; display: grid; height: 100%; }
.bar { grid-area: bar; display: flex; flex-wrap: wrap; align-items: center; align-content: start;
  container-type: inline-size; /* optional */ }
.bar p { flex: 1; min-width: 0; padding-inline-start: 2px; line-height: 1.1; white-space: nowrap; }
.bar p b { display: block; max-height: 2.3em; overflow: hidden; font-size: 1.2em; font-weight: 800; text-overflow: ellipsis; }
.bar p .long { white-space: normal; font-size: .9em; }
.bar p span { display: block; overflow: hidden; color: var(--muted); font-size: .76em; line-height: 1.25; text-overflow: ellipsis; }
.bar button { display: grid; place-content: center; justify-items: center; padding: 0 .2em; border: 0; background: none;
  color: var(--muted); outline-offset: -3px; }
.bar button span { font-size: .65em; }
.sound[aria-pressed=true] .silent-icon, .sound[aria-pressed=false] .sound-icon { display: none; }
.standing { display: flex; flex: 100%; flex-wrap: wrap; justify-content: space-between; gap: 0 .5em; padding: 0 2px;
  font-weight: 600; font-variant-numeric: tabular-nums; font-size: .8em; }
.players { grid-area: players; }
.stage { grid-area: stage; position: relative; min-height: 0; }
dicehall-board { width: 100%; height: 100%; transition: opacity .3s; }
:is(.reconnecting, .covered) dicehall-board { opacity: .45; }

.news { grid-area: news; display: flex; flex-direction: column; min-height: 0; text-align: center; }
.status { flex: none; max-height: 2.6em; overflow: hidden; font-weight: 700; text-wrap: balance; }
/* Devanagari's marks stand above and below the line, where these boxes would cut them off. */
:is(.status, .bar p b, .bar p span):lang(hi) { box-sizing: content-box; margin-block: -.25em; padding-block: .25em; }
.tip { flex: none; font-size: .85em; line-height: 1.2; }
.due .status { color: var(--accent); }
/* Lines that do not fit wrap into a second column, out of sight, so that none is cut in half. */
.log { display: flex; flex: none; flex-flow: column wrap; column-gap: 2em; height: 0; overflow: hidden; contain: size; color: var(--muted); font-size: .85em; }
.log li { width: 100%; overflow-wrap: anywhere; }
.log li:lang(hi) { padding-top: .1em; }
.log li:first-child { max-height: 100%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.box:not(.roomy) .unfolded .log { position: absolute; z-index: 3; inset: auto 0 58px; height: min(20em, 60%); padding: .6em 1em;
  border: 1px solid var(--line); border-radius: 14px; background: var(--surface); box-shadow: 0 8px 32px #0006;
  color: inherit; text-align: start; }
.box .unfolded .log li, .roomy .log li { padding: .2em 0; white-space: normal; }

.buttons { display: flex; gap: 6px; }
.table > .buttons { grid-area: buttons; }
.buttons button { flex: 1 1 auto; line-height: 1.1; min-height: 48px; padding: 0 .5em; border-radius: 14px; font-weight: 700; transition: background .15s; }
.buttons .primary { flex-grow: 3; font-size: 1.1em; }
.table button.primary { box-shadow: inset 0 -4px 0 #0003; }
.table.covered > .buttons .primary { border: 1px solid var(--line); background: var(--surface); box-shadow: none; color: inherit; font-size: 1em; }
.table .buttons button[aria-disabled="true"] { border: 0; background: #8884; box-shadow: none; color: var(--muted); opacity: .65; cursor: default; }
button:not([aria-disabled="true"]):active { transform: translateY(1px); }
button.danger { border: 0; background: var(--danger); color: var(--surface); }
.buttons :is(.fold, .emote), .emotes button { display: grid; place-items: center; padding: 0; }
.buttons :is(.fold, .emote) { flex: 0 0 48px; }
.buttons .emote { margin-inline-start: auto; }
.buttons [aria-expanded=true], .emotes [aria-pressed=true] { background: var(--text); color: var(--surface); }

.emotes { position: absolute; z-index: 3; inset: auto 0 54px; display: none; gap: 4px; padding: 4px;
  border-radius: 14px; background: var(--background); box-shadow: 0 4px 20px #0006; }
.emotes.open { display: flex; }
.emotes button { flex: 1; min-width: 0; font-size: 1.3em; }
:is(.emotes :not([aria-pressed]), .bubble) > .icon { fill: var(--gold); stroke: #4a3500; stroke-width: 1.4; }
.bubble { position: absolute; z-index: 2; inset-block: 0; inset-inline-end: 2px; display: flex; align-items: center; gap: .3em;
  height: fit-content; margin: auto; padding: .25em .5em; border-radius: 1em; border-end-start-radius: .2em; background: var(--text);
  color: var(--surface); font-size: .9em; font-weight: 600; white-space: nowrap; }
@container (width < 9em) { .bubble span { display: none; } } /* optional */

.toast, .result, .lobby { position: absolute; inset: 0; width: fit-content; height: fit-content; margin: auto; }
.toast { z-index: 3; bottom: auto; top: 12px; max-width: 94%; pointer-events: none; }
.toast:not(:empty) { padding: .6em 1.1em; border-radius: 1.3em; background: var(--text); color: var(--surface);
  box-shadow: 0 4px 16px #0005; font-size: .9em; font-weight: 600; text-align: center; }
.reconnecting .toast::before, .waiting::before { content: ""; display: inline-block; width: 1em; height: 1em;
  margin-inline-end: .6em; border: 2px solid; border-top-color: transparent; border-radius: 50%;
  vertical-align: -.25em; animation: spin 1s linear infinite; }

.result, .lobby, dialog { border: 1px solid var(--line); border-radius: 16px; background: var(--surface); color: inherit;
  box-shadow: 0 12px 48px #0006; }
.result { z-index: 2; grid-area: stage; width: min(21em, 92%); max-height: 100%; padding: 1.2em; overflow: auto;
  text-align: center; animation: rise .35s; }
.small .result { width: min(23em, 96%); padding: .7em; }

dialog { width: min(30em, 100vw - 24px); max-width: none; max-height: min(44em, 100% - 24px); padding: 0; }
dialog[open] { display: flex; flex-direction: column; animation: appear .15s; }
dialog::backdrop { background: #0008; }
dialog h2 { padding: .8em 1rem .4em; font-size: 1.25em; }
dialog h3 { margin: .8em 0 .2em; color: var(--accent); font-size: 1em; }
dialog ul { margin: 0; padding-inline-start: 1.2em; }
dialog li { margin: .3em 0; }
dialog .text { padding: 0 1rem; overflow: auto; outline-offset: -3px; }
dialog .text[tabindex] { padding-bottom: .6em; border-block: 1px solid var(--line); }
dialog .buttons { padding: .8rem 1rem; }

.notice { display: grid; gap: .6em; place-content: center; justify-items: center; height: 100%; padding: 1.5em; text-align: center; }
.notice p { max-width: 24em; color: var(--muted); }
.waiting::before { margin: 0; font-size: 1.6em; color: var(--accent); }

.tall .table { --news: 2.6em; --seat-height: 3em; --gap: 6px; --board: calc(var(--tall, 1) * var(--box-width)); row-gap: var(--gap);
  grid-template: "bar" minmax(min-content, 1fr) "far" var(--seat-height) "stage" minmax(0, var(--board))
    "near" var(--seat-height) "news" minmax(var(--news), 1fr) "buttons" auto / minmax(0, 1fr); }
/* In a squarer box the board is narrower than the box, and the players stay with it. */
.tall .table { max-width: max(26em, var(--box-height) - 15em); margin: auto; }
.tall .players { grid-area: far / 1 / near; }
.tall .seats, .low .flanked .seats { height: 100%; }
.tall .table .seats { grid-template: var(--seat-height) 1fr var(--seat-height) / repeat(6, minmax(0, 1fr)); }
.tall .seat { grid-row: 1; grid-column: var(--column); }
.tall .seat.near { grid-row: 3; }
.tall .news { justify-content: center; }
.tall .toast { top: auto; bottom: calc(100% + 2px); } /* Over the far players, where it hides no piece. */
.tall .result { grid-area: far / 1 / news / 2; }
.short .table { --news: 1.9em; --seat-height: 2.4em; --fact-lines: 1; --gap: 3px; }
.short .bar button { margin-block: -3px; }
.short .news { font-size: .88em; line-height: 1.05; }
.short .status { max-height: 2.1em; }
.short .buttons button { min-height: 44px; }
.long .table { --news: 3em; --seat-height: 3.4em; --gap: 10px; }
.tall .table.has-tips { --news: 4.2em; }
.short .table.has-tips { --news: 3.7em; }
.long .table.has-tips { --news: 5.2em; }
.long .status { font-size: 1.1em; }
.long .log { height: 1.3em; }

.wide .table { column-gap: clamp(8px, var(--box-width) * .02, 28px); row-gap: 4px; justify-content: center;
  --board: minmax(0, calc(var(--wide, 1) * var(--box-height)));
  grid-template: "stage bar" auto "stage players" auto "stage news" minmax(2.6em, 1fr) "stage buttons" auto
    / var(--board) clamp(15em, var(--box-width) * .26, 21em);
  --seat-columns: 1; --seat-gap: 4px; --seat-height: 2.7em; --fact-lines: 1; }
.low .seat { order: var(--down); }
.low .seats.many { --seat-columns: 2; grid-auto-flow: dense; }
.low .many .west { grid-column: 1; }
.low .many .east { grid-column: 2; }
.low .news { justify-content: center; }
.low .status { max-height: 5.2em; }
.low .table .emotes, .box.low .unfolded .log { grid-area: stage; bottom: 0; }
.low .table.flanked { --side: clamp(8.3em, (var(--box-width) - var(--box-height)) / 2 - 6px, 13em); --seat-height: 3em; --fact-lines: 2;
  column-gap: 6px; grid-template: ". stage ." var(--seat-height) "bar stage news" minmax(0, 1fr) "bar stage buttons" auto
    ". stage ." var(--seat-height) / var(--side) var(--board) var(--side); }
.low .flanked .players { grid-area: 1 / 1 / -1 / -1; }
.low .flanked .seats { grid-template: auto 1fr auto / var(--side) 1fr var(--side); }
.low .flanked .seat { grid-area: 1 / 1; }
.low .flanked .seat.near { grid-row: 3; }
.low .flanked .seat.east { grid-column: 3; }
.low .flanked :is(.bar, .buttons, .standing) { position: relative; flex-wrap: wrap; place-content: center; text-align: center; }
.low .flanked .standing { font-size: .7em; }
.low .flanked .bar { row-gap: 6px; }
.low .flanked .bar :is(p, p *) { flex: 100%; white-space: normal; }
.low .flanked .bar button { padding: 0; }
.low .flanked > .buttons button { flex: 1; margin: 0; }
.low .flanked > .buttons .primary { flex: 100%; order: 1; min-height: 56px; }
.roomy .table { --seat-gap: 6px; --seat-height: 3.3em; --fact-lines: 2; row-gap: 10px; }
.roomy .seats.many { --seat-height: 2.6em; --fact-lines: 1; }
.roomy .news { gap: .5em; padding: .8em; overflow: hidden; border: 1px solid var(--line); border-radius: 14px;
  background: var(--surface); text-align: start; }
.roomy .status { max-height: none; font-size: 1.1em; }
.roomy .log { flex: 1; }
.roomy .log li:first-child { color: var(--text); }
/* With room to spare, the log stays open and the emotes have a row of their own. */
.roomy .buttons :is(.fold, .emote) { display: none; }
.roomy .emotes { position: static; display: flex; grid-area: auto / -2; padding: 0; background: none; box-shadow: none; }
.roomy .has-emotes :is(.stage, .result) { grid-row-end: 6; }
@keyframes rise { from { opacity: 0; transform: translateY(2em); } }
@keyframes spin { to { transform: rotate(1turn); } }
@keyframes appear { from { opacity: 0; transform: scale(.9); visibility: hidden; } }
@media (prefers-reduced-motion: reduce) { *, ::before { animation: none !important; transition: none !important; } }
`;
