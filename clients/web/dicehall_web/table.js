// <dicehall-table>: a seat at a game, or a spectator's view of it.
//
// Attributes  address  The service's HTTP address. Unset: the page's own origin.
//             token    A seat's token, or the spectators'.
// Property    game     The game as the service has stored it, in JSON. Read only.
// Events      dicehall-update {game, events}     The game has been read, or has changed.
//             dicehall-end    {game}             It is over, perhaps since before it was opened.
//             dicehall-error  {reason, message}  The table cannot go on, and says so. The reason
//                                                is the service's, or BAD_LINK.
// Slot        after    Shown with the result.
//
// It fills the box that it is given, and takes the board's `--dicehall-*` CSS variables.

/** @import { GameJson } from "dicehall/v1" */

import { html } from "./shared/dom.js";
import { parseToken } from "./shared/rpc.js";
import { seatsSheet } from "./shared/seats.js";
import { theme } from "./shared/theme.js";
import { failureText, refusalText } from "./table/prompts.js";
import { Session } from "./table/session.js";
import { tableSheet } from "./table/style.js";
import { say, View } from "./table/view.js";

const TICK_MS = 100;

export class DicehallTable extends HTMLElement {
  static observedAttributes = ["address", "token"];

  #frame = html("div", { class: "frame" });
  /** @type {Session | undefined} */
  #session;
  /** @type {string | undefined} The address and token now in use. */
  #source;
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
      const token = this.isConnected ? this.getAttribute("token") : null;
      const source = token === null ? undefined : `${address} ${token}`;
      if (source === this.#source) return;
      this.#source = source;
      this.#session?.close();
      this.#session = undefined;
      clearInterval(this.#ticker);
      this.#frame.replaceChildren();
      if (token !== null) this.#open(address, token.trim());
    });
  }

  /**
   * @param {string} address
   * @param {string} token
   */
  #open(address, token) {
    const holder = parseToken(token);
    if (!holder) return this.#fail({ reason: "BAD_LINK", message: "that is not a token" });
    const waiting = html("p", { role: "status" }, "Joining the game…");
    this.#frame.append(html("div", { class: "notice waiting" }, waiting));

    let ended = false;
    const session = new Session(address, token, holder, {
      moved: (game, events) => {
        if (!view.element.isConnected) this.#frame.replaceChildren(view.element);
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
      refused: (error) => view.remark(refusalText(error)),
      failed: (error) => this.#fail(error),
    });
    const view = new View(session);
    this.#session = session;
    this.#ticker = setInterval(() => {
      view.tick();
      session.sendIfLate();
    }, TICK_MS);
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
