// The tables at which this browser still has a game to play.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../locales/types.js" */
/** @import { Holder } from "../table/holder.js" */

import "../locales/en/start.js";
import { findKind, titleOf } from "../games/index.js";
import { html } from "../shared/dom.js";
import { pageLink } from "../shared/links.js";
import { recallVisit, recallVisits, rememberVisit } from "../shared/memory.js";
import { forgetTable, recallTables } from "../shared/player.js";
import { Service } from "../shared/rpc.js";
import { hasPerson, isWaiting } from "../shared/seats.js";
import { timeoutSignal } from "../shared/signals.js";
import { seatMark, seatName } from "../shared/words.js";
import { parseHolder, seatToPlay } from "../table/holder.js";

const ANSWER_MS = 9000;
/** The service gives a token of a removed game the same answer as a wrong one. */
const GONE = ["BAD_CREDENTIALS", "GAME_NOT_FOUND"];

/** @typedef {{token: string, invite?: string}} Kept */

/**
 * Asks the service about each, and forgets those that are over. Those that wait for this browser
 * come first, and then the newest.
 * @param {Translator} t
 * @param {URL} address
 */
export async function tableCards(t, address) {
  const invited = Object.entries(recallVisits()).flatMap(([invite, visit]) =>
    visit?.token && !visit.isOver ? { token: visit.token, invite } : [],
  );
  const kept = [...recallTables().map((token) => ({ token })), ...invited];
  const tables = (await Promise.all(kept.map((each) => look(address, each)))).flat();
  const age = (/** @type {GameJson | undefined} */ game) => Date.parse(game?.createTime ?? "") || 0;
  tables.sort((a, b) => Number(b.isDue) - Number(a.isDue) || age(b.game) - age(a.game));
  return tables.map(({ link, holder, game, isDue }) => {
    const words = game
      ? describe(t, game, holder)
      : [html("b", {}, t("tables.unknown")), html("span", {}, t("tables.noAnswer"))];
    const mark = game && seatMark(game, seatToPlay(game, holder, holder.seat) ?? 0);
    return html("li", {}, html("a", { href: link, class: isDue && "due" }, mark, ...words));
  });
}

/** Gives no table if it is over, and one with no game if the service does not say. @param {URL} address @param {Kept} kept */
async function look(address, kept) {
  const holder = parseHolder(kept.token);
  if (!holder) return forget(kept);
  const { game, reason } = await new Service(address, holder.token)
    .call("GetGame", { gameId: holder.gameId }, timeoutSignal(ANSWER_MS))
    .then(
      ({ game }) => ({ game, reason: "" }),
      ({ reason }) => ({ game: undefined, reason }),
    );
  if (GONE.includes(reason) || game?.state?.outcome) return forget(kept);
  const own = game?.seats?.filter((_, seat) => holder.tokens.has(seat));
  // A seat that has left stays known, since its player may come back or play again.
  if (own?.every((seat) => seat.leftReason || !hasPerson(seat))) return [];
  const isDue = !!game && !isWaiting(game) && holder.tokens.has(game.state?.turnSeat ?? 0);
  const link = pageLink("play", kept.invite ?? kept.token);
  return [{ link, holder, isDue, game: findKind(game) && game }];
}

/** An invitation keeps its seat, which leads to the result and to a rematch. @param {Kept} kept */
function forget({ token, invite }) {
  if (!invite) forgetTable(token);
  else if (recallVisit(invite)?.token === token) rememberVisit(invite, { token, isOver: true });
  return [];
}

/** @type {(t: Translator, game: GameJson, holder: Holder) => HTMLElement[]} */
function describe(t, game, { tokens }) {
  const turn = game.state?.turnSeat ?? 0;
  const names = (game.seats ?? []).flatMap((each, seat) =>
    hasPerson(each) && (tokens.size > 1 || !tokens.has(seat)) ? seatName(t, game, seat) : [],
  );
  const title = titleOf(t, game);
  const state = isWaiting(game)
    ? t("tables.waiting")
    : tokens.size === 1 && tokens.has(turn)
      ? t("tables.yourTurn")
      : t("tables.turn", { name: seatName(t, game, turn) });
  return [
    html("b", {}, names.length ? t("tables.with", { title, names }) : title),
    html("span", {}, state),
  ];
}
