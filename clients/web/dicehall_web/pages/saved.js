// /replay, /review and /verify. Each wraps its element, and hands its game on to the other two.
// The fragment is TOKEN, TOKEN&PROOF, or "file" for the file that this tab has opened.

import "../locales/en/replay.js";
import { acceptDrops, fileButton } from "../replay/picker.js";
import { html } from "../shared/dom.js";
import { fragmentTokens, pageLink } from "../shared/links.js";
import { openPage } from "./page.js";

const PAGES = /** @type {const} */ ({
  replay: "replay.heading",
  review: "saved.review",
  verify: "saved.verify",
});
const FILE = "file";
const KEPT = "dicehall-file";

/** @param {keyof typeof PAGES} name */
export async function openSavedPage(name) {
  const element = /** @type {HTMLElementTagNameMap[`dicehall-${typeof name}`]} */ (
    document.querySelector(`dicehall-${name}`)
  );
  const t = await openPage();
  const [token = "", proof = ""] = fragmentTokens();
  const links = Object.entries(PAGES).map(([page, label]) =>
    html("a", { id: page, "data-text": label, "aria-current": page === name && "page" }),
  );
  const warning = html("p", { class: "problem", role: "status" });
  const pointTo = (/** @type {string} */ fragment) => {
    for (const link of links) link.href = pageLink(link.id, fragment);
  };
  const open = (/** @type {Blob} */ file) => element.open(file);

  pointTo(proof ? `${token}&${proof}` : token);
  const nav = html("nav", { "data-label": "saved.pages" }, ...links);
  const heading = html("h1", { class: "spoken", "data-text": PAGES[name] });
  document.body.prepend(html("header", {}, heading, nav, fileButton("file.open", open), warning));
  t.fill(document);
  acceptDrops(document.documentElement, open);
  addEventListener("hashchange", () => location.reload());

  element.addEventListener("dicehall-open", async ({ detail: { fromFile } }) => {
    if (!fromFile) return;
    const isKept = keep((await element.file?.text()) ?? "");
    warning.textContent = isKept ? "" : t("saved.notCarried");
    pointTo(isKept ? FILE : "");
    if (isKept && location.hash !== `#${FILE}`) history.pushState(null, "", `#${FILE}`);
  });

  element.address = new URL(".", location.href).href;
  if (token === FILE) {
    const text = kept();
    if (text) open(new Blob([text]));
  } else if (token) Object.assign(element, { token, proof });
  return element;
}

/** Whether the tab's storage took it. It may be full or forbidden. @param {string} text */
function keep(text) {
  try {
    sessionStorage.removeItem(KEPT);
    sessionStorage.setItem(KEPT, text);
    return true;
  } catch {
    return false;
  }
}

function kept() {
  try {
    return sessionStorage.getItem(KEPT);
  } catch {
    return null;
  }
}
