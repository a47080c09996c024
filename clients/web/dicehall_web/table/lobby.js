// The card that covers the board while a table waits for its players.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Guest } from "./guest.js" */
/** @import { Session } from "./session.js" */

import { html, say } from "../shared/dom.js";
import { hasPerson, isWaiting } from "../shared/seats.js";
import { share } from "../shared/share.js";
import { countdown } from "../shared/time.js";

/** @type {Record<string, string>} */
const IF_MISSING = {
  IF_MISSING_BOT: "bots take the empty seats",
  IF_MISSING_FORFEIT: "whoever is missing is out",
};

export class Lobby {
  #session;
  #guest;
  #invitation;
  #heading = html("h2");
  #time = html("p", { role: "timer" });
  #name = html("input", { maxlength: 40, autocomplete: "nickname", enterkeyhint: "go" });
  #form = html(
    "form",
    { onsubmit: (event) => this.#join(event) },
    html("label", {}, "Your name", this.#name),
    html("button", { class: "primary" }, "Join"),
  );
  #link = html("input", { readonly: true, hidden: true, "aria-label": "Invitation link" });
  #shared = html("p", { role: "status" });
  #share = html("button", { onclick: () => this.#shareLink() }, "Share the invitation");
  #start = html(
    "button",
    { onclick: () => this.#session.start() },
    "Start, with bots in the empty seats",
  );
  #ready = html("button", { class: "primary", onclick: () => this.#session.ready() }, "I am ready");

  element = html(
    "div",
    { class: "lobby", hidden: true },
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
   * @param {Session} session
   * @param {Guest | undefined} guest Set if the viewer has an invitation, and no seat yet.
   * @param {() => string} invitation Gives the link that lets a friend join, if it is known.
   */
  constructor(session, guest, invitation) {
    this.#session = session;
    this.#guest = guest;
    this.#invitation = invitation;
  }

  /** @param {GameJson} game */
  draw(game) {
    this.element.hidden = !isWaiting(game);
    const { seats = [], previousGameId } = game;
    const { seat } = this.#session;
    const hasRoom = seats.some((each) => each.open);
    this.#form.hidden = !this.#guest || !hasRoom;
    const heading = previousGameId ? "Playing again" : "Waiting for players";
    say(this.#heading, this.#form.hidden ? heading : "Take a seat");
    this.#ready.hidden = seat === undefined || !seats[seat]?.leftReason;
    this.#share.hidden = !hasRoom || !this.#form.hidden || !this.#invitation();
    if (this.#share.hidden) [this.#link.hidden, this.#shared.textContent] = [true, ""];
    this.#start.hidden = !hasRoom || !mayStart(game, seat);
  }

  /** @param {GameJson} game */
  tick({ state, settings, seats = [] }) {
    if (!state?.startDeadline) return;
    const left = countdown(Date.parse(state.startDeadline) - this.#session.now);
    const fate = seats.some((each) => each.ready) && IF_MISSING[settings?.wait?.ifMissing ?? ""];
    say(this.#time, `In ${left}, ${fate || "the game is called off"}.`);
  }

  /** @param {Event} event */
  #join(event) {
    event.preventDefault();
    this.#guest?.join(this.#session, this.#name.value.trim());
  }

  async #shareLink() {
    this.#link.value = this.#invitation();
    this.#link.hidden = false;
    say(this.#shared, (await share(this.#link)) ? "Copied. Send it to your friends." : "");
  }
}

/**
 * The host is the first person, who may start once everyone who has a seat is here.
 * @param {GameJson} game
 * @param {number | undefined} seat
 */
function mayStart({ seats = [], settings }, seat) {
  const allHere = seats.filter(hasPerson).every((each) => each.ready);
  const hasBots = settings?.diceMode !== "DICE_MODE_CALLER";
  return seats.findIndex(hasPerson) === seat && allHere && hasBots;
}
