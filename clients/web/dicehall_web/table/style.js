// The table's layout: a column in a tall box, and the board beside the rest in a wide one.

/** @param {number} width @param {number} height In ems. */
export function tableShapes(width, height) {
  const wide = width > 1.15 * height;
  const roomy = wide && height > 34;
  return { wide, roomy, small: width < 30 || height < 28, spare: roomy || height > 44 };
}

export const tableStyle = `
.box { line-height: 1.3; }
p, h2, ol { margin: 0; padding: 0; overflow-wrap: anywhere; }
ol { list-style: none; }

.table { display: grid; gap: 6px; height: 100%; align-content: center;
  grid-template: "bar" auto "players" auto "stage" minmax(0, calc(var(--tall, 1) * var(--box-width)))
    "news" minmax(2.6em, 1fr) "buttons" auto / minmax(0, 1fr); position: relative; }
.bar { grid-area: bar; display: flex; flex-wrap: wrap; align-items: center; gap: 0 6px;
  container-type: inline-size; /* optional */ }
.bar p { flex: 1; min-width: 0; padding-inline-start: 2px; line-height: 1.15; white-space: nowrap; }
.bar p b { display: block; max-height: 2.3em; overflow: hidden; font-size: 1.2em; }
.bar p .long { white-space: normal; font-size: 1em; }
.bar p span { display: block; overflow: hidden; color: var(--muted); font-size: .76em; text-overflow: ellipsis; }
.bar button { padding: 0 .7em; background: none; font-size: .88em; }
.standing { display: flex; flex: 100%; flex-wrap: wrap; justify-content: space-between; gap: 0 .5em; padding: 0 2px;
  font-weight: 600; font-variant-numeric: tabular-nums; font-size: .8em; font-size: min(.85em, 4.2cqi); /* optional */ }
.standing > :not(:empty) { margin-top: 2px; }
.players { grid-area: players; }
.stage { grid-area: stage; position: relative; min-height: 0; }
dicehall-board { width: 100%; height: 100%; transition: opacity .3s; }
.reconnecting dicehall-board { opacity: .55; }

.news { grid-area: news; display: flex; flex-direction: column; contain: size; text-align: center; }
.status { flex: none; max-height: 2.6em; overflow: hidden; font-weight: 600; text-wrap: balance; }
.tip { flex: none; font-size: .85em; line-height: 1.2; }
.due .status { color: var(--accent); }
/* Lines that do not fit wrap into a second column, out of sight, so that none is cut in half. */
.log { display: flex; flex: 1; flex-flow: column wrap; min-height: 0; overflow: hidden; color: var(--muted); font-size: .85em; }
.log li { width: 100%; overflow-wrap: anywhere; }
.log li:first-child { max-height: 100%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }

.buttons { display: flex; gap: 6px; }
.table > .buttons { grid-area: buttons; }
.buttons button { flex: 1; min-height: 48px; font-weight: 600; transition: background .15s; }
.buttons .primary { flex: 2; font-size: 1.1em; }
.buttons button[aria-disabled="true"] { border: 0; background: #8884; color: var(--muted); opacity: .65; cursor: default; }
button:not([aria-disabled="true"]):active { transform: translateY(1px); }
button.danger { border: 0; background: var(--danger); color: var(--surface); }

.buttons .emote { flex: none; margin-inline-start: auto; padding: 0; width: 48px; font-size: 1.2em; }
.emotes { position: absolute; grid-area: buttons; inset: auto 0 calc(100% + 6px); display: none; gap: 4px;
  border-radius: 10px; background: var(--background); }
.emotes.open { display: flex; }
.emotes button { flex: 1; min-width: 0; padding: 0; font-size: 1.2em; }
.emotes [aria-pressed] { border-style: dashed; }
.bubble { position: absolute; inset-block: 0; inset-inline-end: 4px; height: fit-content; margin: auto; padding: .25em .6em;
  border-radius: 1em 1em 1em .2em; background: var(--text); color: var(--surface); font-weight: 600; white-space: nowrap; }
@container (width < 14em) { .bubble span { display: none; } } /* optional */

.toast, .result, .lobby { position: absolute; inset: 0; width: fit-content; height: fit-content; margin: auto; }
.toast { bottom: auto; top: 12px; max-width: 94%; pointer-events: none; }
.toast:not(:empty) { padding: .6em 1.1em; border-radius: 1.3em; background: var(--text); color: var(--surface);
  box-shadow: 0 4px 16px #0005; font-weight: 600; }
.reconnecting .toast::before, .waiting::before { content: ""; display: inline-block; width: 1em; height: 1em;
  margin-inline-end: .6em; border: 2px solid; border-top-color: transparent; border-radius: 50%;
  vertical-align: -.25em; animation: spin 1s linear infinite; }

.result, .lobby, dialog { border: 1px solid var(--line); border-radius: 16px; background: var(--surface); color: inherit;
  box-shadow: 0 12px 48px #0006; }
/* It waits for the last move to be seen. */
.result { width: min(19em, 92%); max-height: 100%; padding: 1em; overflow: auto; text-align: center;
  animation: appear .35s .9s backwards; }
.result.seen { animation-delay: 0s; }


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

.wide .table { column-gap: clamp(8px, var(--box-width) * .02, 28px); row-gap: 4px; justify-content: center;
  grid-template: "stage bar" auto "stage players" auto "stage news" minmax(2.6em, 1fr) "stage buttons" auto
    / minmax(0, calc(var(--wide, 1) * var(--box-height))) clamp(16.5em, var(--box-width) * .26, 21em);
  --seat-columns: 1; --seat-gap: 3px; --seat-height: 2.3em; }
.roomy .table { --seat-gap: 6px; --seat-height: 3em; --stage-end: 6; row-gap: 12px; }
.roomy .news { gap: .5em; padding: .8em; border: 1px solid var(--line); border-radius: 10px; text-align: start; }
.roomy .status { max-height: none; font-size: 1.1em; }
.roomy .log li { padding: .2em 0; }
.roomy .log li:first-child { color: var(--text); white-space: normal; }
.small .result { width: min(22em, 96%); padding: .6em; }
/* With room to spare, the emotes have a row of their own under the buttons. */
.spare .buttons .emote { display: none; }
.spare .emotes { position: static; display: flex; grid-area: auto / -2; background: none; }
.spare .has-emotes .stage { grid-row-end: var(--stage-end, stage); }
@keyframes spin { to { transform: rotate(1turn); } }
@keyframes appear { from { opacity: 0; transform: scale(.9); visibility: hidden; } }
@media (prefers-reduced-motion: reduce) { *, ::before { animation: none !important; transition: none !important; } }
`;
