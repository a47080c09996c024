// The page that checks the dice of the game whose token is in the fragment, or of a file.

/** @import { SavedGame } from "../replay/format.js" */

import { acceptDrops, fileButton } from "../replay/picker.js";
import { fetchFile, readFile } from "../replay/read.js";
import { html } from "../shared/dom.js";
import { theme } from "../shared/theme.js";
import { banner, report } from "../verify/report.js";

document.adoptedStyleSheets = [theme];

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const token = location.hash.slice(1);
let checks = 0;

/**
 * @param {Promise<SavedGame>} reading
 * @param {boolean} fromToken
 */
async function show(reading, fromToken) {
  const check = ++checks;
  part("verdict").replaceChildren(html("p", { class: "card" }, "Checking…"));
  part("details").replaceChildren();
  part("replay").hidden = true;
  const { verdict, details } = await reading.then(report).catch(({ message }) => ({
    verdict: banner({ verdict: "unreadable", headline: "Nothing was checked", summary: message }),
    details: undefined,
  }));
  if (check !== checks) return;
  part("verdict").replaceChildren(verdict);
  part("details").replaceChildren(details ?? "");
  part("replay").hidden = !(details && fromToken);
  scrollTo(0, 0);
}

/** @param {File} file */
const open = (file) => show(readFile(file), false);

part("invitation").append(fileButton("Choose a file", open));
part("replay").firstElementChild?.setAttribute("href", `replay#${token}`);
acceptDrops(document.documentElement, open);
addEventListener("hashchange", () => location.reload());
if (token) show(fetchFile(new URL(".", location.href).href, token), true);
