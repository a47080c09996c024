// The replay page: the game of the token in the fragment, or a file.

import "../replay.js";
import { acceptDrops, fileButton } from "../replay/picker.js";
import { fragmentTokens } from "../shared/links.js";
import { parseToken } from "../shared/rpc.js";
import { openPage } from "./page.js";

const t = await openPage();

const replay = /** @type {HTMLElementTagNameMap["dicehall-replay"]} */ (
  document.querySelector("dicehall-replay")
);
const checkLink = /** @type {HTMLAnchorElement} */ (document.querySelector("header a"));
const [token = ""] = fragmentTokens();

/** @param {File} file */
const open = (file) => replay.open(file);

checkLink.before(fileButton("file.open", open));
t.fill(document);
acceptDrops(document.body, open);
addEventListener("hashchange", () => location.reload());

replay.addEventListener("dicehall-step", () => {
  // A file may have taken the place of the token's game.
  checkLink.hash = replay.board.game?.id === parseToken(token)?.gameId ? token : "";
  // The keys then work without a click.
  if (replay.version === 0 && !replay.matches(":focus-within")) replay.focus();
});

replay.setAttribute("address", new URL(".", location.href).href);
if (token) replay.setAttribute("token", token);
