// /play#TOKEN, or /play#TOKEN&INVITE for a host. A token stays in the fragment, which a browser sends to nobody.

/** @import { DicehallTable } from "../table.js" */

import "../table.js";
import { kindOf } from "../games/index.js";
import { recallVisit } from "../shared/memory.js";
import { theme } from "../shared/theme.js";

document.adoptedStyleSheets = [theme];
const table = /** @type {DicehallTable} */ (document.querySelector("dicehall-table"));

function open() {
  const [token = "", invite] = location.hash.slice(1).split("&");
  document.title = "Dicehall";
  table.setAttribute("address", new URL(".", location.href).href);
  table.setAttribute("token", token);
  table.setAttribute("invitation", invite ? new URL(`#${invite}`, location.href).href : "");
  const own = recallVisit(token)?.token ?? token;
  for (const link of table.querySelectorAll("a")) link.href = `${link.id}#${own}`;
}

// A guest's address stays the invitation, which is safe to pass on, if the browser keeps their seat.
table.addEventListener("dicehall-token", (event) => {
  const { token } = /** @type {CustomEvent} */ (event).detail;
  if (recallVisit(location.hash.slice(1))?.token !== token)
    history.replaceState(null, "", `#${token}`);
  open();
});
// The title tells a player with several tabs which one is waiting for them.
table.addEventListener("dicehall-update", () => {
  if (!table.game) return;
  const { seats, state } = table.game;
  const { seat } = table;
  const due = seat !== undefined && state?.turnSeat === seat && !seats?.[seat]?.bot;
  document.title = `${due ? "● Your turn · " : ""}${kindOf(table.game).title} · Dicehall`;
});
table.addEventListener("dicehall-error", () => {
  document.title = "Dicehall";
});
addEventListener("hashchange", open);
open();
