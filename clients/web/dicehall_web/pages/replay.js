// The replay page: the game of the token in the fragment, or a file.

import "../replay.js";
import { acceptDrops, fileButton } from "../replay/picker.js";
import { parseToken } from "../shared/rpc.js";
import { theme } from "../shared/theme.js";

document.adoptedStyleSheets = [theme];

const replay = /** @type {import("../replay.js").DicehallReplay} */ (
  document.querySelector("dicehall-replay")
);
const checkLink = /** @type {HTMLAnchorElement} */ (document.querySelector("header a"));
const token = location.hash.slice(1);

/** @param {File} file */
const open = (file) => replay.open(file);

checkLink.before(fileButton("Open a file", open));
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
