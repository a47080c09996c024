// The holder of an invitation, whose browser remembers the seat that it led to.

/** @import { Session } from "./session.js" */

import { recallVisit, rememberVisit } from "../shared/memory.js";
import { rememberName } from "../shared/player.js";
import { randomText } from "../shared/rpc.js";

export class Guest {
  #invite;
  #seated;
  isJoining = false;

  /**
   * @param {string} invite
   * @param {(token: string) => void} seated
   */
  constructor(invite, seated) {
    this.#invite = invite;
    this.#seated = seated;
  }

  /**
   * Finishes a join whose answer had not come when the page was closed.
   * @param {Session} session
   */
  resume(session) {
    if (recallVisit(this.#invite)?.request) this.join(session, "");
  }

  /**
   * The request is stored before it is sent, so neither a reload nor another tab takes a second seat.
   * @param {Session} session
   * @param {string} displayName
   */
  async join(session, displayName) {
    if (this.isJoining) return;
    const { token, request = { requestId: randomText(), displayName } } =
      recallVisit(this.#invite) ?? {};
    if (token) return this.#seated(token);
    if (displayName) rememberName(displayName);
    rememberVisit(this.#invite, { request });
    this.isJoining = true;
    const { seatToken } = (await session.call("JoinGame", request)) ?? {};
    this.isJoining = false;
    if (session.isClosed) return;
    if (seatToken) this.#seated(seatToken);
    else rememberVisit(this.#invite, undefined);
  }
}
