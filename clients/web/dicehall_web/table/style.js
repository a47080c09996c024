// The table's layout: a column in a tall box, and the board beside the rest in a wide one.

import { styleSheet } from "../shared/dom.js";

export const tableSheet = styleSheet(`
:host { display: block; height: min(90dvh, 48rem); }
:host([hidden]) { display: none; }
.frame { height: 100%; container-type: size; line-height: 1.3; }
p, h2, ol { margin: 0; padding: 0; overflow-wrap: anywhere; }
ol { list-style: none; }

.table { display: grid; gap: 6px; height: 100%; align-content: center;
  grid-template: "bar" auto "players" auto "stage" minmax(0, calc(var(--tall, 1) * 100cqw))
    "news" minmax(2.6em, 1fr) "buttons" auto / minmax(0, 1fr); position: relative; }
.bar { grid-area: bar; container-type: inline-size; display: flex; flex-wrap: wrap; align-items: center; gap: 0 6px; }
.bar p { flex: 1; min-width: 0; padding-left: 2px; line-height: 1.15; white-space: nowrap; }
.bar p b { display: block; max-height: 2.3em; overflow: hidden; font-size: 1.2em; }
.bar p .long { white-space: normal; font-size: 1em; }
.bar p span { display: block; overflow: hidden; color: var(--muted); font-size: .76em; text-overflow: ellipsis; }
.bar button { padding: 0 .7em; background: none; font-size: .88em; }
.standing { display: flex; flex: 100%; flex-wrap: wrap; justify-content: space-between; gap: 0 .5em; padding: 0 2px;
  font-size: min(.85em, 4.2cqi); font-weight: 600; font-variant-numeric: tabular-nums; }
.standing > :not(:empty) { margin-top: 2px; }
.players { grid-area: players; }
.stage { grid-area: stage; position: relative; min-height: 0; }
dicehall-board { width: 100%; height: 100%; transition: opacity .3s; }
.reconnecting dicehall-board { opacity: .55; }

.news { grid-area: news; display: flex; flex-direction: column; contain: size; text-align: center; }
.status { flex: none; max-height: 2.6em; overflow: hidden; font-weight: 600; text-wrap: balance; }
.due .status { color: var(--accent); }
/* Lines that do not fit wrap into a second column, out of sight, so that none is cut in half. */
.log { display: flex; flex: 1; flex-flow: column wrap; min-height: 0; overflow: clip; color: var(--muted); font-size: .85em; }
.log li { width: 100%; overflow-wrap: anywhere; }
.log li:first-child { max-height: 100%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }

.buttons { display: flex; gap: 6px; }
.table > .buttons { grid-area: buttons; }
.buttons button { flex: 1; min-height: 48px; font-weight: 600; transition: background .15s; }
.buttons .primary { flex: 2; font-size: 1.1em; }
.buttons button[aria-disabled="true"] { border: 0; background: color-mix(in srgb, var(--line) 45%, transparent);
  color: color-mix(in srgb, var(--muted) 65%, transparent); cursor: default; }
button:not([aria-disabled="true"]):active { translate: 0 1px; }
button.danger { border: 0; background: var(--danger); color: var(--surface); }

.buttons .emote { flex: none; margin-left: auto; padding: 0; width: 48px; font-size: 1.2em; }
.emotes { position: absolute; grid-area: buttons; inset: auto 0 calc(100% + 6px); display: none; gap: 4px;
  border-radius: 10px; background: var(--background); }
.emotes.open { display: flex; }
.emotes button { flex: 1; min-width: 0; padding: 0; font-size: 1.2em; }
.emotes [aria-pressed] { border-style: dashed; }
.bubble { position: absolute; inset: 0 4px 0 auto; height: fit-content; margin: auto; padding: .25em .6em;
  border-radius: 1em 1em 1em .2em; background: var(--text); color: var(--surface); font-weight: 600; white-space: nowrap; }
@container (width < 14em) { .bubble span { display: none; } }

.toast, .result, .lobby { position: absolute; inset: 0; width: fit-content; height: fit-content; margin: auto; }
.toast { bottom: auto; top: 12px; max-width: 94%; pointer-events: none; }
.toast:not(:empty) { padding: .6em 1.1em; border-radius: 1.3em; background: var(--text); color: var(--surface);
  box-shadow: 0 4px 16px #0005; font-weight: 600; }
.reconnecting .toast::before, .waiting::before { content: ""; display: inline-block; width: 1em; height: 1em;
  margin-right: .6em; border: 2px solid; border-right-color: transparent; border-radius: 50%;
  vertical-align: -.25em; animation: spin 1s linear infinite; }

.result, .lobby, dialog { border: 1px solid var(--line); border-radius: 16px; background: var(--surface); color: inherit;
  box-shadow: 0 12px 48px #0006; }
/* It waits for the last move to be seen. */
.result { width: min(19em, 92%); max-height: 100%; padding: 1em; overflow: auto; text-align: center;
  animation: appear .35s .9s backwards; }
.result.seen { animation-delay: 0s; }
.result h2 { font-size: 1.6em; }
.result .won { color: var(--accent); }
.result p { margin: .2em 0 .6em; color: var(--muted); }
.result li { display: flex; align-items: center; gap: .5em; padding: .25em 0; border-top: 1px solid var(--line); }
.result svg { flex: none; }
.result bdi { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.result b { margin-left: auto; }
.again > :not(:empty) { width: 100%; margin: .5em 0 0; }
.result .again p { color: inherit; font-weight: 600; }
.again [aria-disabled] { opacity: .6; }

.lobby { width: min(21em, 94%); max-height: 100%; padding: 1em; overflow: auto; text-align: center; }
.lobby h2 { font-size: 1.3em; }
.lobby p { color: var(--muted); font-variant-numeric: tabular-nums; }
.lobby > :is(button, input, form) { width: 100%; margin-top: .6em; }
.lobby > button { padding: .2em .5em; }
.lobby form { display: flex; align-items: end; gap: 6px; }
.lobby label { flex: 1; font-weight: 600; text-align: start; }
.lobby input { width: 100%; height: 44px; padding: 0 .6em; border: 1px solid var(--muted); border-radius: 10px;
  background: var(--background); color: inherit; font: inherit; font-weight: 400; }
.star { color: light-dark(#a36d00, #f2b91d); }

dialog { width: min(30em, 100vw - 24px); max-width: none; max-height: min(44em, 100dvh - 24px); padding: 0; }
dialog[open] { display: flex; flex-direction: column; animation: appear .15s; }
dialog::backdrop { background: #0008; }
dialog h2 { padding: .8em 1rem .4em; font-size: 1.25em; }
dialog h3 { margin: .8em 0 .2em; color: var(--accent); font-size: 1em; }
dialog ul { margin: 0; padding-left: 1.2em; }
dialog li { margin: .3em 0; }
dialog .text { padding: 0 1rem; overflow: auto; outline-offset: -3px; }
dialog .text[tabindex] { padding-bottom: .6em; border-block: 1px solid var(--line); }
dialog .buttons { padding: .8rem 1rem; }

.notice { display: grid; gap: .6em; place-content: center; justify-items: center; height: 100%; padding: 1.5em; text-align: center; }
.notice p { max-width: 24em; color: var(--muted); }
.waiting::before { margin: 0; font-size: 1.6em; color: var(--accent); }

@container (aspect-ratio > 1.15) {
  .table { column-gap: clamp(8px, 2cqw, 28px); justify-content: center;
    grid-template: "stage bar" auto "stage players" auto "stage news" minmax(2.6em, 1fr) "stage buttons" auto
      / minmax(0, calc(var(--wide, 1) * 100cqh)) clamp(16.5em, 26cqw, 21em); }
  .table { --seat-columns: 1; --seat-gap: 3px; --seat-height: 2.3em; row-gap: 4px; }
}
@container (aspect-ratio > 1.15) and (height > 34em) {
  .table { --seat-gap: 6px; --seat-height: 3em; --stage-end: 6; row-gap: 12px; }
  .news { gap: .5em; padding: .8em; border: 1px solid var(--line); border-radius: 10px; text-align: start; }
  .status { max-height: none; font-size: 1.1em; }
  .log li { padding: .2em 0; }
  .log li:first-child { color: var(--text); white-space: normal; }
}
@container (width < 30em) or (height < 28em) {
  .result { width: min(22em, 96%); padding: .6em; }
  .result ol:has(:nth-child(3)) { columns: 2; }
  .result li { break-inside: avoid; counter-increment: place; }
  .result ol:has(:nth-child(3)) li::before { content: counter(place); color: var(--muted); }
}
/* With room to spare, the emotes have a row of their own under the buttons. */
@container (height > 44em) or ((aspect-ratio > 1.15) and (height > 34em)) {
  .buttons .emote { display: none; }
  .emotes { position: static; display: flex; grid-area: auto / -2; background: none; }
  .table:has(.emotes:not([hidden])) .stage { grid-row-end: var(--stage-end, stage); }
}
@keyframes spin { to { rotate: 1turn; } }
@keyframes appear { from { opacity: 0; scale: .9; visibility: hidden; } }
@media (prefers-reduced-motion: reduce) { *, ::before { animation: none !important; transition: none !important; } }
`);
