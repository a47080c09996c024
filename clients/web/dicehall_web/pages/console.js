// The console. It shows the screen that the link names, once the service has let its user in.

/** @import { Screen } from "../console/parts.js" */

import "../games/all.js";
import "../locales/en/common.js";
import "../locales/en/console.js";
import { gameScreen } from "../console/game.js";
import { keyScreen } from "../console/key.js";
import { readLink } from "../console/links.js";
import { overviewScreen } from "../console/overview.js";
import { loading } from "../console/parts.js";
import { searchScreen } from "../console/search.js";
import { translator } from "../shared/language.js";
import { Service } from "../shared/rpc.js";
import { anySignal, timeoutSignal } from "../shared/signals.js";
import { prefersDark, setStyles } from "../shared/styles.js";
import { theme } from "../shared/theme.js";

const CALL_MS = 20_000;

const t = translator();
const address = new URL(".", location.href).href;
const [main, zone, forget] = /** @type {[HTMLElement, HTMLElement, HTMLElement]} */ (
  ["main", "#zone", "#forget"].map((selector) => document.querySelector(selector))
);

/** @type {string | undefined} It is empty if the service needs none, and is kept nowhere else. */
let key;
let leave = new AbortController();

/** Ends the calls of the screen before. @returns {Screen} */
function nextScreen() {
  leave.abort();
  leave = new AbortController();
  const { signal } = leave;
  const service = new Service(address, key);
  return {
    t,
    address,
    key: key ?? "",
    refresh: () => signal.aborted || show(),
    call: (method, request) =>
      service.call(method, request, anySignal(signal, timeoutSignal(CALL_MS))).catch((error) => {
        if (error.reason === "BAD_CREDENTIALS") askForKey(key ? t("console.key.expired") : "");
        throw error;
      }),
  };
}

/** @param {Node[]} content */
function present(content) {
  main.replaceChildren(...content);
  forget.hidden = !key;
  const heading = main.querySelector("h1");
  document.title = [heading?.textContent, t("console.title")].filter(Boolean).join(" · ");
  scrollTo(0, 0);
  /** @type {HTMLElement | null} */ (main.querySelector("#key") ?? heading)?.focus();
}

function show() {
  if (key === undefined) return;
  const [screen, { gameId, query }] = [nextScreen(), readLink()];
  if (gameId) present(gameScreen(screen, gameId, query ?? {}));
  else present(query ? searchScreen(screen, query) : overviewScreen(screen));
}

/** @param {string} problem */
function askForKey(problem) {
  key = undefined;
  leave.abort();
  present(keyScreen(t, problem, enter));
}

/** Fails unless the service takes this key. @param {string} given */
async function enter(given) {
  await new Service(address, given).call("GetOverview", {}, timeoutSignal(CALL_MS));
  key = given;
  show();
}

/** Only a call can tell whether the service has keys. */
async function begin() {
  await enter("").catch((error) => {
    if (error.reason !== "BAD_CREDENTIALS") throw error;
    askForKey("");
  });
  return [];
}

setStyles(document, [theme]);
prefersDark().onchange = () => setStyles(document);
t.fill(document);
zone.textContent = t("console.zone", { zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
forget.onclick = () => askForKey("");
addEventListener("hashchange", show);
present([loading(t, begin)]);
