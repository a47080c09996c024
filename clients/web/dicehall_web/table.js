// <dicehall-table>: a seat at a game, or a spectator's view of it.
//
// Attributes  address     The service's HTTP address. Unset: the page's own origin.
//             token       A seat's token, the spectators', or an invite token.
//             invitation  The link to share while seats are open. Unset: with an invite token, the
//                         service's own page for it.
// Properties  game        The game as the service has stored it, in JSON. Read only.
//             seat        The viewer's seat, if they have one. Read only.
// Events      dicehall-update {game, events}     The game has been read, or has changed.
//             dicehall-end    {game}             It is over, perhaps since before it was opened.
//             dicehall-token  {token}            The player has joined, or has moved to a rematch.
//                                                The table goes on with this token by itself.
//             dicehall-error  {reason, message}  The table cannot go on, and says so. The reason
//                                                is the service's, or BAD_LINK.
// Slot        after    Shown with the result.
//
// It fills the box that it is given, and takes the board's `--dicehall-*` CSS variables.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Place } from "./table/rematch.js" */

import { html, say } from "./shared/dom.js";
import { recallVisit, rememberVisit } from "./shared/memory.js";
import { parseToken } from "./shared/rpc.js";
import { isWaiting, seatsSheet } from "./shared/seats.js";
import { theme } from "./shared/theme.js";
import { Guest } from "./table/guest.js";
import { Lobby } from "./table/lobby.js";
import { failureText, NO_SEAT, refusalText } from "./table/prompts.js";
import { beckon, Rematch } from "./table/rematch.js";
import { Session } from "./table/session.js";
import { tableSheet } from "./table/style.js";
import { View } from "./table/view.js";

const TICK_MS = 100;

export class DicehallTable extends HTMLElement {
  static observedAttributes = ["address", "token"];

  #frame = html("div", { class: "frame" });
  /** @type {Session | undefined} */
  #session;
  /** @type {string | undefined} The address and token that the page last gave. */
  #source;
  #address = "";
  /** Empty unless the page gave an invite token. */
  #invite = "";
  #ticker = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [theme, seatsSheet, tableSheet];
    root.append(this.#frame);
  }

  /** @returns {GameJson | undefined} */
  get game() {
    return this.#session?.game;
  }

  /** @returns {number | undefined} */
  get seat() {
    return this.#session?.seat;
  }

  connectedCallback() {
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    this.attributeChangedCallback();
  }

  attributeChangedCallback() {
    // Waits for both attributes, so that a token is never sent to the address of the one before.
    queueMicrotask(() => {
      const address = this.getAttribute("address") || location.origin;
      const token = this.isConnected ? this.getAttribute("token")?.trim() : undefined;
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
    });
  }

  #close() {
    this.#session?.close();
    this.#session = undefined;
    clearInterval(this.#ticker);
    this.#frame.replaceChildren();
  }

  /**
   * @param {string} token
   * @param {Place[]} left The ended games that the player has just come from.
   */
  #open(token, left = []) {
    const hadFocus = this.#frame.matches(":focus-within");
    this.#close();
    const holder = parseToken(token);
    if (!holder) return this.#fail({ reason: "BAD_LINK", message: "that is not a token" });
    const waiting = html("p", { role: "status" }, "Joining the game…");
    this.#frame.append(html("div", { class: "notice waiting" }, waiting));

    let ended = false;
    const session = new Session(this.#address, token, holder, {
      moved: (game, events) => {
        if (!view.element.isConnected) {
          this.#frame.replaceChildren(view.element);
          if (hadFocus) view.focus();
          const hasRoom = isWaiting(game) && game.seats?.some((seat) => seat.open);
          if (guest && !guest.isJoining && !hasRoom && !game.state?.outcome) view.remark(NO_SEAT);
        }
        if (events.length) view.board.show(game, events);
        else view.board.game = game;
      },
      changed: () => {
        if (session.game) view.draw();
        else say(waiting, "The service does not answer. Reconnecting…");
      },
      updated: (game, events) => {
        this.#emit("dicehall-update", { game, events });
        if (game.state?.outcome && !ended) this.#emit("dicehall-end", { game });
        ended = !!game.state?.outcome;
      },
      signalled: (signal) => view.hear(signal),
      refused: (error) => view.remark(refusalText(error)),
      failed: (error) => {
        const lostSeat = this.#invite && !guest && error.reason === "BAD_CREDENTIALS";
        if (!lostSeat) return this.#fail(error);
        // Another tab may have taken a new seat since.
        if (recallVisit(this.#invite)?.token === token) rememberVisit(this.#invite, undefined);
        this.#open(this.#invite);
      },
    });
    const move = this.#move.bind(this);
    const guest = holder.isInvite ? new Guest(token, move) : undefined;
    const lobby = new Lobby(session, guest, () => this.#invitation(holder.gameId));
    const view = new View(session, lobby, new Rematch(session, move));
    const callOthers = beckon(this.#address, left);
    this.#session = session;
    guest?.resume(session);
    this.#ticker = setInterval(() => {
      view.tick();
      session.sendIfLate();
      if (!isWaiting(session.game)) return;
      if (!document.hidden && this.checkVisibility()) session.arrive();
      if (session.game?.seats?.[session.seat ?? 0]?.ready) callOthers();
    }, TICK_MS);
  }

  /**
   * Goes on with the token of a joined seat, or of a seat in a rematch.
   * @param {string} token
   * @param {Place[]} [left]
   */
  #move(token, left) {
    if (this.#invite) rememberVisit(this.#invite, { token });
    this.#open(token, left);
    this.#emit("dicehall-token", { token });
  }

  /** @param {string} gameId */
  #invitation(gameId) {
    const page = new URL(`${this.#address.replace(/\/$/, "")}/play`, document.baseURI);
    const own = parseToken(this.#invite)?.gameId === gameId ? `${page}#${this.#invite}` : "";
    return this.getAttribute("invitation") || own;
  }

  /** @param {{reason: string, message: string}} error */
  #fail({ reason, message }) {
    clearInterval(this.#ticker);
    const [heading, advice] = failureText({ reason, message }, !!this.game);
    const words = [html("h2", {}, heading), html("p", {}, advice)];
    this.#frame.replaceChildren(html("div", { class: "notice", role: "alert" }, ...words));
    this.#emit("dicehall-error", { reason, message });
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

if (!customElements.get("dicehall-table")) customElements.define("dicehall-table", DicehallTable);
