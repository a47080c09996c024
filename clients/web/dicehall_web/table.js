// <dicehall-table>, as types/table.d.ts describes it.

/** @import { GameJson } from "dicehall/v1" */

import { loadKind } from "./games/index.js";
import { button, html, isShown } from "./shared/dom.js";
import { define, ServiceElement } from "./shared/element.js";
import { proofOf, recallVisit, rememberVisit } from "./shared/memory.js";
import { parseToken } from "./shared/rpc.js";
import { isWaiting, seatsStyle } from "./shared/seats.js";
import { Guest } from "./table/guest.js";
import { parseHolder } from "./table/holder.js";
import { failureText, refusalText } from "./table/prompts.js";
import { Session } from "./table/session.js";
import { tableShapes, tableStyle } from "./table/style.js";
import { View } from "./table/view.js";

const TICK_MS = 100;

export class DicehallTable extends ServiceElement {
  static observedAttributes = ["address", "token", "invitation", "messages"];

  /** @type {Session | undefined} */
  #session;
  /** @type {string | undefined} The address and token that the page last gave. */
  #source;
  #address = "";
  /** Empty unless the page gave an invite token. */
  #invite = "";
  #ticker = 0;
  /** Shows the same again in other words. */
  #translate = () => {};
  /** @type {(() => void) | undefined} Draws what is shown in place of the game. */
  #notice;

  constructor() {
    super({ styles: [seatsStyle, tableStyle], shapes: tableShapes });
  }

  /** @returns {GameJson | undefined} */
  get game() {
    return this.#session?.game;
  }

  /** @returns {number | undefined} */
  get seat() {
    return this.#session?.seat;
  }

  get proof() {
    return proofOf(this.game?.uid);
  }

  translatedCallback() {
    this.#translate();
    this.#notice?.();
  }

  updatedCallback() {
    const address = this.serviceAddress;
    const token = this.isConnected ? this.token : undefined;
    const source = token === undefined ? undefined : `${address} ${token}`;
    if (source === this.#source) return;
    this.#source = source;
    // A page may hand back the token that it got in an event.
    const isOpen = this.#session && !this.#session.isClosed && address === this.#address;
    if (isOpen && token === this.#session?.token) return;
    this.#address = address;
    this.#invite = token && parseToken(token)?.isInvite ? token : "";
    if (token === undefined) this.#close();
    else this.#open(recallVisit(this.#invite)?.token ?? token);
  }

  #close() {
    this.#session?.close();
    this.#session = undefined;
    clearInterval(this.#ticker);
    this.#translate = () => {};
    this.#notice = undefined;
    this.box.replaceChildren();
  }

  /**
   * @param {string} token
   * @param {() => void} callOthers Tells the games that the player has just left about the rematch.
   */
  #open(token, callOthers = () => {}) {
    const { t, root } = this;
    const hadFocus = this.box.matches(":focus-within");
    this.#close();
    const waiting = html("p", { role: "status", tabindex: -1, "data-text": "table.joining" });
    this.box.append(html("div", { class: "notice waiting" }, waiting));
    if (hadFocus) waiting.focus({ preventScroll: true });
    t.fill(this.box);
    if (!token) return;
    const holder = parseHolder(token);
    if (!holder) return this.#fail({ reason: "BAD_LINK", message: "that is not a token" });

    let trouble = "";
    const session = new Session(this.#address, token, holder, {
      prepare: (game) => t.load(loadKind(game)),
      moved: (game, events) => {
        if (!view.element.isConnected) {
          this.#notice = undefined;
          this.box.replaceChildren(view.element);
          if (hadFocus) view.focus();
          const hasRoom = isWaiting(game) && game.seats?.some((seat) => seat.open);
          if (guest && !guest.isJoining && !hasRoom && !game.state?.outcome)
            view.remark(t("refusal.full"));
        }
        if (events.length) view.board.show(game, events);
        else view.board.game = game;
      },
      changed: () => view.draw(),
      unreached: (error) => {
        if (error.reason === trouble) return;
        trouble = error.reason;
        this.#report(error, () => this.#open(token, callOthers));
      },
      updated: (game, events) => this.emit("dicehall-update", { game, events }),
      signalled: (signal) => view.hear(signal),
      refused: (error) => view.remark(refusalText(t, error)),
      failed: (error) => {
        const lostSeat = this.#invite && !guest && error.reason === "BAD_CREDENTIALS";
        if (!lostSeat) return this.#fail(error);
        // Another tab may have taken a new seat since.
        if (recallVisit(this.#invite)?.token === token) rememberVisit(this.#invite, undefined);
        this.#open(this.#invite);
      },
    });
    const moved = this.#move.bind(this);
    const guest = holder.isInvite ? new Guest(token, moved) : undefined;
    const invitation = () => this.#invitation(holder.gameId);
    /** @type {GameJson | undefined} */
    let last;
    const shown = async (/** @type {GameJson} */ game) => {
      const before = last;
      last = game;
      await undefined; // The update that brought the game goes first.
      if (game === before || session.isClosed) return;
      this.emit("dicehall-shown", { game });
      if (game.state?.outcome && !before?.state?.outcome) this.emit("dicehall-end", { game });
    };
    const view = new View(t, session, { root, guest, invitation, moved, shown });
    this.#translate = () => {
      view.board.messages = this.messages;
      view.translate();
    };
    this.#translate();
    this.#session = session;
    guest?.resume(session);
    this.#ticker = setInterval(() => {
      view.tick();
      session.sendIfLate();
      if (!isWaiting(session.game)) return;
      if (!document.hidden && isShown(this)) session.arrive();
      if (session.game?.seats?.[session.seat ?? 0]?.ready) callOthers();
    }, TICK_MS);
  }

  /**
   * Goes on with the token of a joined seat, or of a seat in a rematch.
   * @param {string} token
   * @param {() => void} [callOthers]
   */
  #move(token, callOthers) {
    if (this.#invite) rememberVisit(this.#invite, { token });
    this.#open(token, callOthers);
    this.emit("dicehall-token", { token });
  }

  /** @param {string} gameId */
  #invitation(gameId) {
    const page = new URL(`${this.#address.replace(/\/$/, "")}/play`, document.baseURI);
    const own = parseToken(this.#invite)?.gameId === gameId ? `${page}#${this.#invite}` : "";
    return this.getAttribute("invitation") || own;
  }

  /** @param {{reason: string, message: string}} error */
  #fail(error) {
    clearInterval(this.#ticker);
    this.#report(error);
  }

  /**
   * @param {{reason: string, message: string}} error
   * @param {() => void} [retry]
   */
  #report({ reason, message }, retry) {
    const hadFocus = this.box.matches(":focus-within");
    this.#notice = () => {
      const [heading, advice] = failureText(this.t, { reason, message }, !!this.game);
      const again = retry && button({ onclick: retry }, this.t("error.retry"));
      const words = [html("h2", {}, heading), html("p", {}, advice), again];
      this.box.replaceChildren(html("div", { class: "notice", role: "alert" }, ...words));
      if (hadFocus) again?.focus();
    };
    this.#notice();
    this.emit("dicehall-error", { reason, message });
  }
}

define("dicehall-table", DicehallTable);
