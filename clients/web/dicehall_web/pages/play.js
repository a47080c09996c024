// /play#TOKEN. The token stays in the fragment, which a browser sends to nobody.

/** @import { DicehallTable } from "../table.js" */

import "../table.js";
import { kindOf } from "../games/index.js";
import { parseToken } from "../shared/rpc.js";
import { theme } from "../shared/theme.js";

document.adoptedStyleSheets = [theme];
const table = /** @type {DicehallTable} */ (document.querySelector("dicehall-table"));

function open() {
  document.title = "Dicehall";
  table.setAttribute("address", new URL(".", location.href).href);
  table.setAttribute("token", location.hash.slice(1));
  for (const link of table.querySelectorAll("a")) link.href = link.id + location.hash;
}

// The title tells a player with several tabs which one is waiting for them.
table.addEventListener("dicehall-update", () => {
  if (!table.game) return;
  const { seats, state } = table.game;
  const seat = parseToken(location.hash.slice(1))?.seat;
  const due = seat !== undefined && state?.turnSeat === seat && !seats?.[seat]?.bot;
  document.title = `${due ? "● Your turn · " : ""}${kindOf(table.game).title} · Dicehall`;
});
table.addEventListener("dicehall-error", () => {
  document.title = "Dicehall";
});
addEventListener("hashchange", open);
open();
