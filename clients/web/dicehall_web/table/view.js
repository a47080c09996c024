// Everything around the board: the seats, the clocks, the buttons and the result.

/** @import { GameJson, SignalJson } from "dicehall/v1" */
/** @import { Lobby } from "./lobby.js" */
/** @import { Rematch } from "./rematch.js" */
/** @import { Session } from "./session.js" */

/** @import { DicehallBoard } from "../board.js" */

import "../board.js";
import { kindOf, titleOf } from "../games/index.js";
import { html, say } from "../shared/dom.js";
import { isWaiting, seatCards, showClock, turnsText } from "../shared/seats.js";
import { countdown, milliseconds } from "../shared/time.js";
import { describeEvent } from "../shared/words.js";
import { ask } from "./dialog.js";
import { Emotes } from "./emotes.js";
import { mayResign, prompt } from "./prompts.js";
import { resultText, teamScores } from "./result.js";
import { rulesText } from "./rules.js";
import { versionOf } from "./session.js";

const TOAST_MS = 4000;
const DOUBLE_TAP_MS = 350;
const LABELS = { roll: "Roll", move: "Roll", send: "Send", return: "Take my seat back" };

export class View {
  board = /** @type {DicehallBoard} */ (document.createElement("dicehall-board"));

  #session;
  #lobby;
  #rematch;
  #emotes;
  #title = html("b");
  #subtitle = html("span");
  #teams = html("span");
  #limit = html("span", { role: "timer" });
  #resign = html("button", { onclick: () => this.#askToResign() });
  #seats = html("div", { class: "players" });
  #toast = html("p", { class: "toast", role: "status" });
  #status = html("p", { class: "status", role: "status" });
  #log = html("ol", { class: "log", "aria-label": "Latest moves" });
  #undo = html("button", { onclick: () => this.#session.undo() }, "Undo");
  #main = html("button", { class: "primary", onclick: (event) => this.#pressMain(event) });
  #verdict = html("div");
  #result = html(
    "div",
    { class: "result", hidden: true },
    this.#verdict,
    html("slot", { name: "after" }),
  );
  #stage = html("div", { class: "stage" }, this.board, this.#result, this.#toast);
  #buttons = html("div", { class: "buttons" }, this.#undo, this.#main);
  #resultDismissed = false;
  #tappedAt = 0;
  /** @type {{text: string, until: number} | undefined} */
  #remark;

  element = html(
    "div",
    { class: "table" },
    html(
      "div",
      { class: "bar" },
      html("p", {}, this.#title, this.#subtitle),
      html("button", { onclick: () => this.#showRules() }, "Rules"),
      this.#resign,
      html("div", { class: "standing" }, this.#teams, this.#limit),
    ),
    this.#seats,
    this.#stage,
    html("div", { class: "news" }, this.#status, this.#log),
    this.#buttons,
  );

  /**
   * @param {Session} session
   * @param {Lobby} lobby
   * @param {Rematch} rematch
   */
  constructor(session, lobby, rematch) {
    this.#session = session;
    this.#lobby = lobby;
    this.#rematch = rematch;
    this.#emotes = new Emotes(session);
    this.board.after(lobby.element);
    this.#verdict.after(rematch.element);
    this.#buttons.append(this.#emotes.toggle);
    this.element.append(this.#emotes.element, this.#emotes.spoken);
    this.board.toggleAttribute("readonly", true);
    this.board.setAttribute("seat", String(session.seat ?? 0));
    this.board.addEventListener("dicehall-action", (event) => {
      const { action, version } = /** @type {CustomEvent} */ (event).detail;
      session.play(action, version);
    });
  }

  draw() {
    const { game, seat, drafts, log, reconnecting } = this.#session;
    if (!game) return;
    const { text, due } = prompt(this.#session, game);
    const ended = !!game.state?.outcome;
    const online = ended ? undefined : this.#session.online;
    const { stretch, draftsMoves } = kindOf(game);
    this.element.style.setProperty("--tall", String(stretch.tall));
    this.element.style.setProperty("--wide", String(stretch.wide));
    this.element.classList.toggle("due", !!due);
    this.element.classList.toggle("reconnecting", reconnecting);
    const readonly = due !== "roll" && due !== "move";
    if (readonly !== this.board.hasAttribute("readonly")) this.board.toggleAttribute("readonly");

    say(this.#title, titleOf(game));
    this.#title.classList.toggle("long", titleOf(game).includes(" "));
    const turns = turnsText(game, seat ?? game.state?.turnSeat ?? 0);
    say(this.#subtitle, [seat === undefined && "Watching", turns].filter(Boolean).join(" · "));
    say(this.#teams, teamScores(game, seat));
    say(this.#status, text);
    this.#seats.replaceChildren(seatCards(game, { seat, online }));
    const lines = log.map((event) => html("li", {}, describeEvent(game, event, log)));
    this.#log.replaceChildren(...lines.reverse());

    const playing = mayResign(game, seat);
    this.#resign.hidden = !playing;
    say(this.#resign, isWaiting(game) ? "Leave" : "Resign");
    this.#undo.hidden = !playing || !draftsMoves || due === "return";
    this.#main.hidden = !playing && !ended;
    // A button that is really disabled loses the focus, which a keyboard wants back next turn.
    this.#undo.ariaDisabled = String(!drafts.length);
    this.#main.ariaDisabled = String(!ended && (!due || due === "move"));
    const toggle = this.#resultDismissed ? "Show the result" : "Show the board";
    const drafting = due === "move" && draftsMoves;
    say(this.#main, ended ? toggle : LABELS[drafting ? "send" : (due ?? "roll")]);

    if (ended && !this.#verdict.firstChild) this.#verdict.append(...resultText(game, seat));
    this.#result.hidden = !ended || this.#resultDismissed;
    const focused = this.#lobby.element.querySelector(":focus");
    this.#lobby.draw(game);
    if (focused && !focused.checkVisibility()) this.focus();
    this.tick();
  }

  /** For a keyboard's user, when the control that they were on has gone. */
  focus() {
    (this.#main.hidden ? this.element.querySelector("button") : this.#main)?.focus();
  }

  /** @param {SignalJson} signal */
  hear(signal) {
    this.#emotes.hear(signal);
    this.#rematch.hear(signal);
    this.tick();
  }

  /** Redraws what changes with time alone. */
  tick() {
    const { game, now, reconnecting } = this.#session;
    if (!game) return;
    if (this.#seats.firstElementChild) showClock(this.#seats.firstElementChild, game, now);
    this.#emotes.tick(game, this.#seats.firstElementChild);
    this.#lobby.tick(game);
    this.#rematch.tick(game);
    say(this.#limit, limitText(game, now));
    const remark = this.#remark && this.#remark.until > Date.now() ? this.#remark.text : "";
    say(this.#toast, reconnecting ? "Reconnecting…" : remark);
  }

  /**
   * Shows a few words over the board for a moment.
   * @param {string} text
   */
  remark(text) {
    this.#remark = { text, until: Date.now() + TOAST_MS };
    this.tick();
  }

  /** @param {Event} event */
  #pressMain(event) {
    const session = this.#session;
    if (!session.game || this.#main.ariaDisabled === "true") return;
    // The answer to a first tap can come before the second, which would then roll again.
    if (event instanceof MouseEvent && event.detail) {
      if (Math.abs(Date.now() - this.#tappedAt) < DOUBLE_TAP_MS) return;
      this.#tappedAt = Date.now();
    }
    const { due } = prompt(session, session.game);
    if (due === "roll") session.play({ roll: {} }, versionOf(session.game));
    if (due === "send") session.send();
    if (due === "return") session.takeSeatBack();
    if (session.game.state?.outcome) {
      this.#resultDismissed = !this.#resultDismissed;
      this.#result.classList.add("seen");
      this.draw();
    }
  }

  #showRules() {
    const content = rulesText(this.#session.game ?? {});
    ask(this.element, { title: "The rules of this table", content, close: "Close" });
  }

  async #askToResign() {
    const { game } = this.#session;
    if (isWaiting(game)) return this.#session.leave();
    const partners = game && kindOf(game).hasPartners(game);
    const warning = `${partners ? "You and your partner lose" : "You leave"} the game. This cannot be undone.`;
    const parts = { content: [html("p", {}, warning)], close: "Keep playing", confirm: "Resign" };
    if (await ask(this.element, { title: "Resign?", ...parts })) this.#session.resign();
  }
}

/**
 * The wait before the start, and then what is left of the time limit.
 * @param {GameJson} game
 * @param {number} now
 */
function limitText({ createTime = "", settings, state }, now) {
  const delay = milliseconds(settings?.startDelay);
  const wait = Date.parse(createTime) + delay - now;
  if (delay && wait > 0 && !state?.outcome) return `Starts in ${countdown(wait)}`;
  return state?.endDeadline ? `Ends in ${countdown(Date.parse(state.endDeadline) - now)}` : "";
}
