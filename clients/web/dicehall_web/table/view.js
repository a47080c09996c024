// Everything around the board: the seats, the clocks, the buttons and the result.

/** @import { GameJson, SignalJson } from "dicehall/v1" */
/** @import { Cue } from "../board/scene.js" */
/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { Guest } from "./guest.js" */
/** @import { Lobby } from "./lobby.js" */
/** @import { Rematch } from "./rematch.js" */
/** @import { Session } from "./session.js" */

import "../locales/en/table.js";
import "../board/element.js";
import { ART_PARTS } from "../board/scene.js";
import { kindOf, titleOf } from "../games/index.js";
import { SHAPES } from "../shared/colors.js";
import { button, html, isShown, say } from "../shared/dom.js";
import { placeOf } from "../shared/places.js";
import { isWaiting, seatCards, showClock, turnsText } from "../shared/seats.js";
import { addStyle } from "../shared/styles.js";
import { countdown, milliseconds } from "../shared/time.js";
import { describeEvent, describeOutcome, seatName } from "../shared/words.js";
import { placeAtCorners } from "./corners.js";
import { ask } from "./dialog.js";
import { Emotes } from "./emotes.js";
import { icon } from "./icons.js";
import { mayResign, prompt, teamScores, tip } from "./prompts.js";
import { versionOf } from "./session.js";
import { Sound } from "./sound.js";
import { toldOf } from "./told.js";

const TOAST_MS = 4000;
const EXPLAIN_MS = 7000;
const LOAD_FAILED_MS = 60_000;
const DOUBLE_TAP_MS = 350;
/** The result is fetched once a game is under way, so that its end does not wait for the network. */
const UNDER_WAY = 20;
/** @type {Record<"roll" | "move" | "send" | "return", PlainKey>} */
const LABELS = {
  roll: "table.roll",
  move: "table.roll",
  send: "table.send",
  return: "table.return",
};

/**
 * @typedef {object} Host What the view needs of its element.
 * @property {ShadowRoot} root
 * @property {Guest | undefined} guest
 * @property {() => string} invitation
 * @property {(game: GameJson) => void} shown The words and the seats have been drawn for this game.
 * @property {(token: string, callOthers: () => void) => void} moved
 */

export class View {
  board = html("dicehall-board", {
    exportparts: ["board", "piece", "die", ...ART_PARTS, ...Object.keys(SHAPES)].join(),
  });

  #t;
  #session;
  #host;
  /** @type {Set<string>} The parts that have been asked for. */
  #fetched = new Set();
  /** @type {Lobby | undefined} */
  #lobby;
  /** @type {Rematch | undefined} */
  #rematch;
  /** @type {Pick<typeof import("./result.js"), "resultText"> & Partial<typeof import("./result.js")> | undefined} */
  #results;
  #sound = new Sound();
  #emotes;
  #title = html("b", { part: "title" });
  #subtitle = html("span");
  #teams = html("span");
  #limit = html("span", { role: "timer" });
  #resignLabel = html("span");
  #resign = button({ onclick: () => this.#askToResign() }, icon("resign"), this.#resignLabel);
  #seats = html("div", { class: "players" });
  #toast = html("p", { class: "toast", part: "toast", role: "status" });
  #status = html("p", { class: "status", part: "status", role: "status" });
  #tip = html("p", { class: "tip", part: "tip", "aria-live": "polite" });
  #log = html("ol", { class: "log", part: "log", "data-label": "table.log" });
  #fold = button(
    {
      class: "fold",
      "data-title": "table.log",
      "aria-expanded": "false",
      onclick: () => this.#unfoldLog(this.#fold.ariaExpanded !== "true"),
    },
    icon("log"),
  );
  #undo = button({ "data-text": "table.undo", onclick: () => this.#session.undo() });
  #main = button({ class: "primary", onclick: (event) => this.#pressMain(event) });
  #verdict = html("div");
  #result = html(
    "div",
    { class: "result", part: "result", tabindex: -1, hidden: true },
    this.#verdict,
    html("slot", { name: "after" }),
  );
  #stage = html("div", { class: "stage" }, this.board, this.#toast);
  #buttons = html("div", { class: "buttons" }, this.#fold, this.#undo, this.#main);
  #resultDismissed = false;
  /** Whether the result is of the game, or so far only of the viewer's part in it. */
  #resultIsFinal = false;
  #hasCheered = false;
  /** @type {string | undefined} What was due when the focus last followed the turn. */
  #focusedFor;
  /** @type {Set<string>} */
  #explained = new Set();
  #tappedAt = 0;
  /** @type {{text: string, until: number} | undefined} */
  #remark;

  element = html(
    "div",
    { class: "table", part: "table" },
    html(
      "div",
      { class: "bar", part: "bar" },
      html("p", {}, this.#title, this.#subtitle),
      this.#sound.toggle,
      button(
        { onclick: () => this.#showRules() },
        icon("rules"),
        html("span", { "data-text": "table.rules" }),
      ),
      this.#resign,
      html("div", { class: "standing" }, this.#teams, this.#limit),
    ),
    this.#seats,
    this.#stage,
    this.#result,
    html("div", { class: "news" }, this.#status, this.#tip, this.#log),
    this.#buttons,
  );

  /** @param {Translator} t @param {Session} session @param {Host} host */
  constructor(t, session, host) {
    this.#t = t;
    this.#session = session;
    this.#host = host;
    this.#emotes = new Emotes(t, session);
    this.#buttons.append(this.#emotes.toggle);
    this.element.append(this.#emotes.element, this.#emotes.spoken);
    for (const type of ["click", "pointerup", "keydown"]) {
      this.element.addEventListener(type, () => this.#sound.wake());
    }
    this.board.shadowRoot?.addEventListener("cue", (event) => {
      const { name, delay, length } = /** @type {CustomEvent<Cue>} */ (event).detail;
      this.#sound.play(name, delay, length);
    });
    this.board.shadowRoot?.addEventListener("click", ({ target }) => {
      const sign = target instanceof SVGElement && target.closest("[data-note]");
      if (sign) this.remark(sign.getAttribute("data-note") ?? "", EXPLAIN_MS);
    });
    this.board.addEventListener("focusin", () => this.#unfoldLog(false));
    this.board.toggleAttribute("readonly", true);
    // With no seat, the board of a shared device stays still and offers every seat's moves.
    if (!session.isShared) this.board.setAttribute("seat", String(session.seat ?? 0));
    this.board.addEventListener("dicehall-action", ({ detail }) => {
      session.play(detail.action, detail.version);
    });
    this.board.addEventListener("keydown", ({ key, repeat }) => {
      const isDue = session.game && prompt(t, session, session.game).due === "send";
      if (key === "Enter" && !repeat && isDue) session.send();
    });
    this.board.addEventListener("dicehall-shown", (event) => {
      event.stopPropagation(); // The board also shows moves that are not sent yet.
      this.draw();
      this.#tellSurprise();
    });
  }

  /** A phone folds the log away, so what would puzzle a player is also said over the board. */
  #tellSurprise() {
    const { game, log } = this.#told;
    const event = log.at(-1);
    const words = game && event && kindOf(game).surprise?.(this.#t, event);
    if (words) this.remark(words);
  }

  get #told() {
    return toldOf(this.#session, this.board.shown);
  }

  /** Draws everything again, in the translator's words of now. */
  translate() {
    this.#t.fill(this.element);
    this.#verdict.replaceChildren();
    this.draw();
  }

  draw() {
    const t = this.#t;
    const { game: latest, viewer, reconnecting } = this.#session;
    const told = this.#told;
    const { game, seat, drafts, log } = told;
    if (!game || !latest) return;
    const { text, due } = prompt(t, told, game);
    const focused = this.element.querySelector(":focus");
    const ended = !!game.state?.outcome;
    const online = ended ? undefined : this.#session.online;
    const { stretch, draftsMoves } = kindOf(game);
    this.element.style.setProperty("--tall", String(stretch.tall));
    this.element.style.setProperty("--wide", String(stretch.wide));
    this.element.classList.toggle("flanked", stretch.wide === 1 && (game.seats?.length ?? 0) <= 4);
    this.element.classList.toggle("has-tips", !!kindOf(game).tip);
    this.element.classList.toggle("due", !!due);
    this.element.classList.toggle("reconnecting", reconnecting);
    this.board.readonly = (due !== "roll" && due !== "move") || this.#session.isBehind;

    say(this.#title, titleOf(t, game));
    this.#title.classList.toggle("long", titleOf(t, game).includes(" "));
    const turns = turnsText(t, game, seat ?? game.state?.turnSeat ?? 0);
    const scripted = game.settings?.diceMode === "DICE_MODE_SCRIPTED" && t("dice.scripted");
    say(
      this.#subtitle,
      [scripted, ...kindOf(game).modeOf(t, game), seat === undefined && t("table.watching"), turns]
        .filter(Boolean)
        .join(" · "),
    );
    say(this.#teams, teamScores(t, game, viewer));
    say(this.#status, text);
    say(this.#tip, tip(t, told));
    this.#seats.replaceChildren(seatCards(t, game, { seat: viewer, online }));
    placeAtCorners(this.#seats, kindOf(game).layout(t, game, this.board.seat ?? 0, 1));
    const lines = log.map((event) =>
      html("li", {}, describeEvent(t, latest, event, this.#session.log, this.board.seat)),
    );
    this.#log.replaceChildren(...lines.reverse());

    const hasResult = ended || isDone(game, viewer);
    if (hasResult || latest.state?.outcome || versionOf(game) >= UNDER_WAY) this.#fetchResult();
    if (hasResult) this.#drawResult(game, viewer);
    const playing = mayResign(game, seat);
    this.#resign.hidden = !playing;
    say(this.#resignLabel, t(isWaiting(game) ? "table.leave" : "table.resign"));
    this.#undo.hidden = !playing || !draftsMoves || due === "return";
    this.#main.hidden = !playing && !hasResult;
    // A button that is really disabled loses the focus, which a keyboard wants back next turn.
    this.#undo.ariaDisabled = String(!drafts.length);
    this.#main.ariaDisabled = String(!hasResult && (!due || due === "move"));
    const toggle = this.#resultDismissed ? "table.showResult" : "table.showBoard";
    const drafting = due === "move" && draftsMoves;
    say(this.#main, t(hasResult ? toggle : LABELS[drafting ? "send" : (due ?? "roll")]));

    // After a reload nothing has the focus, and Enter must still send.
    const isUnfocused = document.hasFocus() && document.activeElement === document.body;
    if (due === "send" && isUnfocused) this.#main.focus({ preventScroll: true });

    if (isWaiting(game)) this.#fetchLobby();
    this.#result.hidden = !this.#verdict.firstChild || this.#resultDismissed;
    this.element.classList.toggle("covered", !this.#result.hidden);
    this.#lobby?.draw(game);
    if (focused && !isShown(focused)) this.focus();
    this.#followTurn(hasResult ? this.#results && "result" : due);
    if (due) this.#explain(kindOf(game).explainSign?.(t, game, seat ?? 0) ?? "");
    this.tick();
    this.#host.shown(game);
  }

  /** @param {GameJson} game @param {number | undefined} viewer */
  #drawResult(game, viewer) {
    const winners = game.state?.outcome?.winnerSeats ?? [];
    const isFinal = !!game.state?.outcome;
    if (!this.#results || (this.#verdict.firstChild && isFinal === this.#resultIsFinal)) return;
    if (isFinal !== this.#resultIsFinal) this.#resultDismissed = false;
    this.#resultIsFinal = isFinal;
    const won = viewer !== undefined && placeOf(game, viewer) === 1;
    this.#verdict.replaceChildren(...this.#results.resultText(this.#t, game, viewer, won));
    if (this.#hasCheered) return;
    this.#hasCheered = true;
    const isHappy =
      won || (this.#session.isShared && winners.some((seat) => !game.seats?.[seat]?.bot));
    this.#sound.play(isHappy ? "win" : "end");
    if (isHappy) this.#results.celebrate?.(this.element);
  }

  /**
   * Takes a keyboard's user to what is due, unless they are busy elsewhere.
   * @param {string | undefined} due
   */
  #followTurn(due) {
    if (due === this.#focusedFor) return;
    this.#focusedFor = due;
    const focused = this.board.shadowRoot?.activeElement ?? this.#main;
    if (!due || !focused.matches(":focus-visible")) return;
    // The result itself takes it, so that one Enter too many does not start another game.
    if (due === "result") this.#result.focus();
    else if (due === "move") this.board.focus();
    else if (due !== "roll") this.#main.focus(); // Both the board and the button can roll.
  }

  /** Says each thing once. @param {string} text */
  #explain(text) {
    if (text && !this.#explained.has(text)) this.remark(text, EXPLAIN_MS);
    this.#explained.add(text);
  }

  /** @param {boolean} open */
  #unfoldLog(open) {
    this.#fold.ariaExpanded = String(open);
    this.element.classList.toggle("unfolded", open);
  }

  /** For a keyboard's user, when the control that they were on has gone. */
  focus() {
    (this.#main.hidden ? this.element.querySelector("button") : this.#main)?.focus();
  }

  /** @param {SignalJson} signal */
  hear(signal) {
    this.#emotes.hear(signal);
    this.#rematch?.hear(signal);
    this.tick();
  }

  /** Redraws what changes with time alone. */
  tick() {
    const [{ game }, { now, reconnecting }] = [this.#told, this.#session];
    if (!game) return;
    if (this.#seats.firstElementChild) showClock(this.#t, this.#seats.firstElementChild, game, now);
    this.#emotes.tick(game, this.#seats.firstElementChild);
    this.element.classList.toggle("has-emotes", !this.#emotes.element.hidden);
    const { turnSeat, turnDeadline = "" } = game.state ?? {};
    const isOnTurn =
      turnSeat !== undefined && turnSeat === this.#session.seat && !game.seats?.[turnSeat]?.bot;
    this.#sound.tick(isOnTurn ? turnSeat : undefined, Date.parse(turnDeadline) - now);
    this.#lobby?.tick(game);
    this.#rematch?.tick(game);
    say(this.#limit, limitText(this.#t, game, now));
    const remark = this.#remark && this.#remark.until > Date.now() ? this.#remark.text : "";
    say(this.#toast, reconnecting ? this.#t("table.reconnecting") : remark);
  }

  /**
   * Shows a few words over the board for a moment.
   * @param {string} text
   */
  remark(text, ms = TOAST_MS) {
    this.#remark = { text, until: Date.now() + ms };
    this.tick();
  }

  /** @param {Event} event */
  #pressMain(event) {
    const session = this.#session;
    if (!session.game) return;
    // The button's looks wait for the board, but what it does never waits.
    const { due } = prompt(this.#t, session, session.game);
    const hasResult = !!this.#verdict.firstChild;
    if (!hasResult && (!due || due === "move")) return;
    // On a shared device, a second tap must not roll for someone whose turn is not shown yet.
    if (!hasResult && this.#told.seat !== session.seat) return;
    // The answer to a first tap can come before the second, which would then roll again.
    if (event instanceof MouseEvent && event.detail) {
      if (Math.abs(Date.now() - this.#tappedAt) < DOUBLE_TAP_MS) return;
      this.#tappedAt = Date.now();
    }
    if (due === "roll") session.play({ roll: {} }, versionOf(session.game));
    if (due === "send") session.send();
    if (due === "return") session.takeSeatBack();
    if (hasResult) {
      this.#resultDismissed = !this.#resultDismissed;
      this.draw();
    }
  }

  async #fetchLobby() {
    if (this.#fetched.has("lobby")) return;
    this.#fetched.add("lobby");
    const [t, { root, guest, invitation }] = [this.#t, this.#host];
    const part = await t.load(import("./lobby.js")).catch(console.warn);
    if (!part) return this.remark(t("error.load"), LOAD_FAILED_MS);
    addStyle(root, part.lobbyStyle);
    this.#lobby = new part.Lobby(t, this.#session, guest, invitation);
    this.board.after(this.#lobby.element);
    this.translate();
  }

  async #fetchResult() {
    if (this.#fetched.has("result")) return;
    this.#fetched.add("result");
    const [t, { root, moved }] = [this.#t, this.#host];
    const part = await t.load(import("./result.js")).catch(console.warn);
    const plainResult = (/** @type {GameJson} */ game) =>
      [describeOutcome(t, game), t("error.load")].map((words) => html("p", {}, words));
    this.#results = part ?? { resultText: (_, game) => plainResult(game) };
    if (part) {
      addStyle(root, part.resultStyle);
      this.#rematch = new part.Rematch(t, this.#session, moved);
      this.#verdict.after(this.#rematch.element);
      this.#result.append(part.saveButton(t, this.#session, (text) => this.remark(text)));
    }
    this.translate();
  }

  #showRules() {
    const t = this.#t;
    t.load(import("./rules.js"))
      .then(({ showRules }) => showRules(t, this.element, this.#session.game ?? {}))
      .catch(() => this.remark(t("error.load")));
  }

  async #askToResign() {
    const [t, { game, seat = 0, isShared }] = [this.#t, this.#session];
    if (isWaiting(game)) return this.#session.leave();
    const partners = game && kindOf(game).hasPartners(game);
    const content = [html("p", {}, t(partners ? "resign.partners" : "resign.alone"))];
    const words = {
      title:
        game && isShared ? t("resign.who", { name: seatName(t, game, seat) }) : t("resign.title"),
      close: t("resign.cancel"),
      confirm: t("table.resign"),
    };
    if (await ask(this.element, { content, ...words })) this.#session.resign(seat);
  }
}

/** The seat has left, or has its place, while the others play on. @param {GameJson} game @param {number | undefined} seat */
const isDone = (game, seat) =>
  seat !== undefined &&
  !isWaiting(game) &&
  !!(game.seats?.[seat]?.leftReason || placeOf(game, seat));

/**
 * The wait before the start, and then what is left of the time limit.
 * @type {(t: Translator, game: GameJson, now: number) => string}
 */
function limitText(t, { createTime = "", settings, state }, now) {
  const delay = milliseconds(settings?.startDelay);
  const wait = Date.parse(createTime) + delay - now;
  if (delay && wait > 0 && !state?.outcome)
    return t("table.startsIn", { time: countdown(t, wait) });
  const left = Date.parse(state?.endDeadline ?? "") - now;
  return state?.endDeadline ? t("table.endsIn", { time: countdown(t, left) }) : "";
}
