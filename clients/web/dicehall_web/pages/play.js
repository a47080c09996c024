// /play#TOKEN, or /play#TOKEN&INVITE for a host. A token stays in the fragment, which a browser sends to nobody.

import "../table.js";
import { titleOf } from "../games/index.js";
import { fragmentTokens, pageLink } from "../shared/links.js";
import { recallVisit } from "../shared/memory.js";
import { rememberTable } from "../shared/player.js";
import { parseToken } from "../shared/rpc.js";
import { openPage } from "./page.js";

const t = await openPage();
const table = /** @type {HTMLElementTagNameMap["dicehall-table"]} */ (
  document.querySelector("dicehall-table")
);

function open() {
  const [token = "", invite = ""] = fragmentTokens();
  document.title = "Dicehall";
  table.address = new URL(".", location.href).href;
  table.token = token || "missing"; // No token will follow, so the table must not wait for one.
  table.invitation = parseToken(invite)
    ? new URL(pageLink("play", invite), location.href).href
    : "";
  const [own] = (recallVisit(token)?.token ?? token).split(",");
  for (const link of table.querySelectorAll("a"))
    if (link.id !== "start") link.href = pageLink(link.id, own);
}

// A guest's address stays the invitation, which is safe to pass on, if the browser keeps their seat.
table.addEventListener("dicehall-token", ({ detail: { token } }) => {
  if (recallVisit(fragmentTokens()[0] ?? "")?.token !== token) {
    history.replaceState(null, "", `#${token}`);
    if (document.querySelector("#start")) rememberTable(token); // The start page lists it.
  }
  open();
});
// The title tells a player with several tabs which one is waiting for them.
table.addEventListener("dicehall-shown", ({ detail: { game } }) => {
  const { seats, state } = game;
  const { seat } = table;
  const due = seat !== undefined && state?.turnSeat === seat && !seats?.[seat]?.bot;
  const title = titleOf(t, game);
  // A player who has left sees these links while the game goes on, and two of them need its end.
  for (const link of table.querySelectorAll("#review, #verify"))
    link.toggleAttribute("hidden", !state?.outcome);
  document.title = t(due ? "play.titleOnTurn" : "play.title", { title });
});
table.addEventListener("dicehall-error", () => {
  document.title = "Dicehall";
});
addEventListener("hashchange", open);
open();
