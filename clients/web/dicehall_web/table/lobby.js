// The card that covers the board while a table waits for its players.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */
/** @import { Guest } from "./guest.js" */
/** @import { Session } from "./session.js" */

import "../locales/en/lobby.js";
import { button, html, say } from "../shared/dom.js";
import { recallName } from "../shared/player.js";
import { hasPerson, isWaiting } from "../shared/seats.js";
import { share } from "../shared/share.js";
import { countdown } from "../shared/time.js";

export const lobbyStyle = `
.lobby { width: min(21em, 94%); max-height: 100%; padding: 1em; overflow: auto; text-align: center; }
.lobby h2 { font-size: 1.3em; }
.lobby p { color: var(--muted); font-variant-numeric: tabular-nums; }
.lobby > :is(button, input, form) { width: 100%; margin-top: .6em; }
.lobby > button { padding: .2em .5em; }
.lobby form { display: flex; align-items: end; gap: 6px; }
.lobby label { flex: 1; font-weight: 600; text-align: start; }
.lobby label input { margin-top: 6px; }
.lobby input { width: 100%; height: 44px; padding: 0 .6em; border: 1px solid var(--muted); border-radius: 10px;
  background: var(--background); color: inherit; font: inherit; font-weight: 400; }
`;

/** @type {Record<string, "lobby.thenBots" | "lobby.thenOut">} */
const IF_MISSING = {
  IF_MISSING_BOT: "lobby.thenBots",
  IF_MISSING_FORFEIT: "lobby.thenOut",
};

export class Lobby {
  #t;
  #session;
  #guest;
  #invitation;
  /** The first person's seat. */
  #host = 0;
  /** @type {number | undefined} A seat of this device that has left, and may come back. */
  #absent;
  #heading = html("h2");
  #time = html("p", { role: "timer" });
  #name = html("input", {
    value: recallName(),
    maxlength: 40,
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "go",
  });
  #form = html(
    "form",
    { onsubmit: (event) => this.#join(event) },
    html("label", {}, html("span", { "data-text": "lobby.name" }), this.#name),
    button({ class: "primary", "data-text": "lobby.join" }),
  );
  #link = html("input", { readonly: true, hidden: true, dir: "ltr", "data-label": "lobby.link" });
  #shared = html("p", { role: "status" });
  #share = button({
    class: "primary",
    "data-text": "lobby.share",
    onclick: () => this.#shareLink(),
  });
  #start = button({ "data-text": "lobby.start", onclick: () => this.#session.start(this.#host) });
  #ready = button({
    class: "primary",
    "data-text": "lobby.ready",
    onclick: () => this.#session.ready(this.#absent),
  });

  element = html(
    "div",
    { class: "lobby", part: "lobby", hidden: true },
    this.#heading,
    this.#time,
    this.#form,
    this.#ready,
    this.#share,
    this.#link,
    this.#shared,
    this.#start,
  );

  /**
   * @param {Translator} t
   * @param {Session} session
   * @param {Guest | undefined} guest Set if the viewer has an invitation, and no seat yet.
   * @param {() => string} invitation Gives the link that lets a friend join, if it is known.
   */
  constructor(t, session, guest, invitation) {
    this.#t = t;
    this.#session = session;
    this.#guest = guest;
    this.#invitation = invitation;
  }

  /** @param {GameJson} game */
  draw(game) {
    this.element.hidden = !isWaiting(game);
    const { seats = [], previousGameId } = game;
    const { tokens } = this.#session.holder;
    this.#host = seats.findIndex(hasPerson);
    this.#absent = [...tokens.keys()].find((seat) => seats[seat ?? -1]?.leftReason);
    const hasRoom = seats.some((each) => each.open);
    this.#form.hidden = !this.#guest || !hasRoom;
    const heading = previousGameId ? "lobby.again" : "lobby.waiting";
    say(this.#heading, this.#t(this.#form.hidden ? heading : "lobby.takeSeat"));
    this.#ready.hidden = this.#absent === undefined;
    this.#share.hidden = !hasRoom || !this.#form.hidden || !this.#invitation();
    if (this.#share.hidden) [this.#link.hidden, this.#shared.textContent] = [true, ""];
    this.#start.hidden = !hasRoom || !tokens.has(this.#host) || !mayStart(game);
  }

  /** @param {GameJson} game */
  tick({ state, settings, seats = [] }) {
    if (!state?.startDeadline) return;
    const time = countdown(this.#t, Date.parse(state.startDeadline) - this.#session.now);
    const fate = seats.some((each) => each.ready) && IF_MISSING[settings?.wait?.ifMissing ?? ""];
    say(this.#time, this.#t(fate || "lobby.thenOff", { time }));
  }

  /** @param {Event} event */
  #join(event) {
    event.preventDefault();
    this.#guest?.join(this.#session, this.#name.value.trim());
  }

  async #shareLink() {
    this.#link.value = this.#invitation();
    this.#link.hidden = false;
    say(this.#shared, (await share(this.#link)) ? this.#t("lobby.copied") : "");
  }
}

/** The host may start once everyone who has a seat is here. @param {GameJson} game */
function mayStart({ seats = [], settings }) {
  const allHere = seats.filter(hasPerson).every((each) => each.ready);
  const hasBots = settings?.diceMode !== "DICE_MODE_CALLER";
  return allHere && hasBots;
}
