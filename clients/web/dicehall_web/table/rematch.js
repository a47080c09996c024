// Playing again. A token opens only its own game, so players tell each other by a signal.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */
/** @import { Session } from "./session.js" */

import "../locales/en/result.js";
import { button, html, say } from "../shared/dom.js";
import { Service } from "../shared/rpc.js";
import { hasPerson } from "../shared/seats.js";
import { timeoutSignal } from "../shared/signals.js";
import { seatName } from "../shared/words.js";
import { ANSWER_MS } from "./watch.js";

const CODE = "rematch";
const REPEAT_MS = 2500;
const HEARD_FOR_MS = 3 * REPEAT_MS;

/** @typedef {{gameId: string, token: string}} Place A seat in an ended game. */

/** The result card's button, and who has pressed theirs. */
export class Rematch {
  #t;
  #session;
  #moved;
  /** @type {Map<number, number>} When each seat last asked. */
  #askedAt = new Map();
  #others = html("p", { role: "status" });
  #button = button({
    class: "primary",
    "data-text": "rematch.ask",
    onclick: () => this.#ask(),
  });

  element = html("div", { class: "again" }, this.#others, this.#button);

  /**
   * @param {Translator} t
   * @param {Session} session
   * @param {(token: string, callOthers: () => void) => void} moved
   */
  constructor(t, session, moved) {
    this.#t = t;
    this.#session = session;
    this.#moved = moved;
  }

  /** @param {{seat?: number, code?: string}} signal */
  hear({ seat = 0, code }) {
    if (code === CODE && !this.#session.holder.tokens.has(seat))
      this.#askedAt.set(seat, Date.now());
  }

  /** @param {GameJson} game */
  tick(game) {
    const [t, { seat }] = [this.#t, this.#session];
    this.element.hidden = !game.settings?.allowRematch || !game.state?.outcome;
    this.#button.hidden = seat === undefined || !hasPerson(game.seats?.[seat] ?? {});
    const names = [...this.#askedAt]
      .filter(([, time]) => Date.now() - time < HEARD_FOR_MS)
      .map(([other]) => seatName(t, game, other));
    const keen = t("rematch.wanted", { names, count: names.length });
    // A player on another kind of client may send no signal.
    say(this.#others, names.length ? keen : game.nextGameId ? t("rematch.offered") : "");
  }

  async #ask() {
    if (this.#button.ariaDisabled) return;
    this.#button.ariaDisabled = "true";
    const session = this.#session;
    /** @type {Place[]} */
    const left = [];
    const tokens = [];
    for (const token of session.holder.tokens.values())
      tokens.push(await this.#follow(token, left));
    this.#button.ariaDisabled = null;
    if (tokens.every(Boolean)) this.#moved(tokens.join(), beckon(session.address, left));
  }

  /**
   * Gives a seat's next token. It passes over a rematch that was called off, since this player has
   * come too late for it.
   * @param {string} first
   * @param {Place[]} left It gains each table that the seat leaves.
   */
  async #follow(first, left) {
    const session = this.#session;
    left.push({ gameId: session.holder.gameId, token: first });
    let reply = await session.call("Rematch", {}, first);
    while (reply?.game?.state?.outcome?.reason === "END_REASON_NO_SHOW") {
      const [gameId = "", token = ""] = [reply.game.id, reply.seatToken];
      left.push({ gameId, token });
      reply = await session.call("Rematch", { gameId }, token);
    }
    return reply?.seatToken;
  }
}

/**
 * Tells the tables that a player has left that they want to play again. Signals are not stored, so
 * it is said again and again, for those who reload or reconnect.
 * @param {string} address
 * @param {Place[]} left
 * @returns {() => void} To be called often, for as long as the player waits.
 */
function beckon(address, left) {
  let sentAt = 0;
  return () => {
    if (Math.abs(Date.now() - sentAt) < REPEAT_MS) return;
    sentAt = Date.now();
    for (const { gameId, token } of left) {
      new Service(address, token)
        .call("SendSignal", { gameId, code: CODE }, timeoutSignal(ANSWER_MS))
        .catch(() => {}); // The next one follows in a moment.
    }
  };
}
