// The page that checks the dice of the game whose token is in the fragment, or of a file.

/** @import { SavedGame } from "../replay/format.js" */

import { acceptDrops, fileButton } from "../replay/picker.js";
import { explain } from "../replay/problem.js";
import { fetchFile, readFile } from "../replay/read.js";
import { html } from "../shared/dom.js";
import { fragmentTokens, pageLink } from "../shared/links.js";
import { banner, report } from "../verify/report.js";
import { openPage } from "./page.js";

const t = await openPage();

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [token = ""] = fragmentTokens();
let checks = 0;

/**
 * @param {Promise<SavedGame>} reading
 * @param {boolean} fromToken
 */
async function show(reading, fromToken) {
  const check = ++checks;
  part("verdict").replaceChildren(html("p", { class: "card" }, t("verify.checking")));
  part("details").replaceChildren();
  part("replay").hidden = true;
  const { verdict, details } = await reading
    .then((file) => report(t, file))
    .catch((error) => ({
      verdict: banner({
        verdict: "unreadable",
        headline: t("verify.unreadable"),
        summary: explain(t, error),
      }),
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

part("invitation").append(fileButton("file.choose", open));
t.fill(document);
part("replay").firstElementChild?.setAttribute("href", pageLink("replay", token));
acceptDrops(document.documentElement, open);
addEventListener("hashchange", () => location.reload());
if (token) show(fetchFile(new URL(".", location.href).href, token), true);
