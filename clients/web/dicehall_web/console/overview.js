// The first screen: the games in play, and whether anything is late.

/** @import { GetWebhookStatusResponseJson } from "dicehall/v1" */
/** @import { PlainKey } from "../locales/types.js" */
/** @import { Screen } from "./parts.js" */

import "../locales/en/console.js";
import { html } from "../shared/dom.js";
import { milliseconds } from "../shared/time.js";
import { linkTo } from "./links.js";
import { card, date, explain, loading, row, table, timeSpan, timeTag, titleBar } from "./parts.js";
import { gameList, searchForm } from "./search.js";

/** The other replicas take up to three seconds to take over the timers of one that has died. */
const LATE_TIMER_MS = 3000;
const LATE_NOTICE_MS = 10_000;
/** @type {PlainKey[]} */
const COLUMNS = [
  "console.game",
  "console.hooks.notice",
  "console.hooks.cause",
  "console.hooks.next",
  "console.hooks.action",
];

/** @param {Screen} screen */
export function overviewScreen(screen) {
  const { t } = screen;
  const failing = html("div", { class: "failing" });
  return [
    titleBar(screen, t("console.overview")),
    html(
      "div",
      { class: "tiles" },
      loading(t, () => gameTiles(screen)),
      loading(t, async () => {
        const status = await screen.call("GetWebhookStatus", {});
        if (status.failures?.length) failing.append(failingNotices(screen, status));
        return [webhookTile(screen, status)];
      }),
    ),
    searchForm(screen, {}),
    failing,
    card(t("console.inPlay"), gameList(screen, { status: "active" }, "console.noneInPlay")),
  ];
}

/** @param {string} name @param {Node | string} value @param {string} note */
function tile(name, value, note, tone = "") {
  const parts = [html("h2", {}, name), html("p", {}, value), html("small", {}, note)];
  return html("section", { class: `card tile ${tone}`, "aria-label": name }, ...parts);
}

/** @param {Screen} screen */
async function gameTiles({ t, call }) {
  const { activeGames = 0, waitingGames = 0, overdue, serverTime } = await call("GetOverview", {});
  const count = (/** @type {string} */ status, /** @type {number} */ games) =>
    html("a", { href: linkTo({ status }) }, t.number(games));
  const ms = milliseconds(overdue);
  const isLate = ms > LATE_TIMER_MS;
  const timers = isLate ? t("console.late", { time: timeSpan(t, ms) }) : t("console.onTime");
  const asOf = t("console.asOf", { time: date(serverTime) });
  return [
    tile(t("console.status.active"), count("active", activeGames), t("console.activeNote")),
    tile(t("console.status.waiting"), count("waiting", waitingGames), t("console.waitingNote")),
    tile(t("console.timers"), timers, asOf, isLate ? "bad" : "good"),
  ];
}

/** @param {Screen} screen @param {GetWebhookStatusResponseJson} status */
function webhookTile({ t }, { lag, failingGames: count = 0 }) {
  const ms = milliseconds(lag);
  const isLate = count > 0 || ms > LATE_NOTICE_MS;
  const value = isLate ? t("console.late", { time: timeSpan(t, ms) }) : t("console.hooks.none");
  return tile(
    t("console.hooks"),
    value,
    t("console.hooks.count", { count }),
    isLate ? "bad" : "good",
  );
}

/** @param {Screen} screen @param {GetWebhookStatusResponseJson} status */
function failingNotices({ t, call }, { failures = [] }) {
  const outcome = html("p", { role: "status" });

  /** @param {PlainKey} label With no game, it sends every game's. */
  function retryButton(label, gameId = "") {
    async function onclick() {
      try {
        const { games: count = 0 } = await call("RetryWebhooks", { gameId });
        outcome.className = "";
        outcome.textContent = t("console.hooks.sent", { count });
      } catch (error) {
        const isReadKey = Object(error).reason === "NOT_ALLOWED";
        outcome.className = "problem";
        outcome.textContent = isReadKey ? t("console.hooks.readKey") : explain(t, error);
      }
      outcome.scrollIntoView({ block: "nearest" });
    }
    return html("button", { onclick }, t(label));
  }

  const rows = failures.map(({ notice = {}, webhookId, attempts = 0, cause, nextAttemptTime }) => {
    const kind = notice.result ? "result" : notice.turn ? "turn" : "seats";
    return row(
      html("a", { class: "id", href: linkTo({}, notice.gameId) }, notice.gameId),
      [t(`console.hooks.${kind}`, { time: date(notice.time) }), html("small", {}, webhookId)],
      [cause, html("small", {}, t("console.hooks.attempts", { count: attempts }))],
      nextAttemptTime && timeTag(nextAttemptTime),
      retryButton("console.hooks.retry", notice.gameId),
    );
  });
  const about = html("p", { class: "muted" }, t("console.hooks.about"));
  return card(
    t("console.hooks.failing"),
    html("div", { class: "bar" }, about, retryButton("console.hooks.retryAll")),
    outcome,
    table(t, "console.hooks.failing", COLUMNS, html("tbody", {}, ...rows)),
  );
}
