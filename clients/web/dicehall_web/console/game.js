// One game: its seats, rules and result, its past, and the button that cancels it.

/** @import { GameEventJson, GameJson } from "dicehall/v1" */
/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Query } from "./links.js" */
/** @import { Screen } from "./parts.js" */
/** @import { Past } from "./timeline.js" */

import "../locales/en/console.js";
import { kindOf, titleOf } from "../games/index.js";
import { html } from "../shared/dom.js";
import { placeOf } from "../shared/places.js";
import { describeOutcome, seatMark, seatName } from "../shared/words.js";
import { ask } from "../table/dialog.js";
import { rulesContent } from "../table/rules.js";
import { entriesOf } from "./entries.js";
import { linkTo } from "./links.js";
import {
  badge,
  card,
  explain,
  labelLinks,
  loading,
  row,
  seatBadge,
  statusBadge,
  table,
  timeTag,
  titleBar,
  withNames,
} from "./parts.js";
import { playerSummary, timeline } from "./timeline.js";

const EVENTS_PAGE = 1000;
const TABS = /** @type {const} */ (["timeline", "verify", "review", "rules"]);
const SCRIPTS = {
  replay: () => import("../replay.js"),
  verify: () => import("../verify.js"),
  review: () => import("../review.js"),
};
/** @type {PlainKey[]} */
const SEAT_COLUMNS = ["console.seat", "console.search.player", "console.status"];

/** @param {Screen} screen @param {string} gameId @param {Query} query */
export function gameScreen(screen, gameId, query) {
  const { t, call } = screen;
  const bar = titleBar(screen, t("console.game.heading", { id: gameId }));
  const alert = html("p", { class: "problem", role: "alert" });
  const content = loading(t, async () => {
    const { game = {} } = await call("GetGame", { gameId });
    const cards = [facts(t, withNames(game)), seats(t, game)];
    if (!game.state?.outcome) bar.append(cancelButton(screen, game, alert));
    return [
      html("div", { class: "pair" }, ...cards),
      loading(t, async () => {
        const past = await readPast(screen, game);
        return [query.player && playerSummary(t, past, query.player), tabs(screen, past, query)];
      }),
    ];
  });
  return [bar, alert, content];
}

/** @param {Screen} screen @param {GameJson} game @returns {Promise<Past>} */
async function readPast({ call }, game) {
  const [gameId, version] = [game.id, game.state?.version ?? 0];
  async function readEvents() {
    /** @type {GameEventJson[]} */
    const all = [];
    while (all.length < version) {
      const pageSize = Math.min(EVENTS_PAGE, version - all.length);
      const { events } = await call("ListEvents", { gameId, afterVersion: all.length, pageSize });
      if (!events?.length) break;
      all.push(...events);
    }
    return all;
  }
  const [events, { game: opening = {} }, { outages = [] }] = await Promise.all([
    readEvents(),
    call("GetGame", { gameId, version: 0 }),
    call("ListOutages", { gameId }),
  ]);
  return { game, events, entries: entriesOf(opening, events, outages) };
}

/** @param {Translator} t @param {GameJson} game */
function facts(t, game) {
  const { turnSeat, turnDeadline, startDeadline, endDeadline } = game.state ?? {};
  const mode = [titleOf(t, game), ...kindOf(game).modeOf(t, game)].filter(Boolean);
  const time = (/** @type {string | undefined} */ when) => when && timeTag(when);
  const link = (/** @type {string | undefined} */ id) =>
    id && html("a", { class: "id", href: linkTo({}, id) }, id);
  const isScripted = game.settings?.diceMode === "DICE_MODE_SCRIPTED";
  /** @type {[PlainKey, ...Child[]][]} One with nothing to say is left out. */
  const lines = [
    ["console.game", mode.join(" · "), isScripted && badge(t("console.game.scripted"), "warning")],
    ["console.status", statusBadge(t, game), describeOutcome(t, game)],
    ["console.game.turn", turnSeat !== undefined && seatName(t, game, turnSeat)],
    ["console.game.turnDeadline", time(turnDeadline)],
    ["console.game.startDeadline", time(startDeadline)],
    ["console.game.endDeadline", time(endDeadline)],
    ["console.created", time(game.createTime)],
    ["console.game.updated", time(game.updateTime)],
    ["console.game.expires", time(game.expireTime)],
    ["console.labels", ...labelLinks(game)],
    ["console.game.previous", link(game.previousGameId)],
    ["console.game.next", link(game.nextGameId)],
    ["console.game.uid", html("span", { class: "id" }, game.uid)],
  ];
  const items = lines.flatMap(([name, ...value]) =>
    value.some(Boolean) ? [html("dt", {}, t(name)), html("dd", {}, ...value)] : [],
  );
  return card(t("console.game.facts"), html("dl", {}, ...items));
}

/** @param {Translator} t @param {GameJson} game */
function seats(t, game) {
  const { status, outcome: { winnerSeats = [] } = {} } = game.state ?? {};
  const rows = (game.seats ?? []).map((seat, index) => {
    const { playerId: player, open, bot, played, ready } = seat;
    const { score } = kindOf(game).standing(game, index);
    const ordinal = placeOf(game, index);
    const place = ordinal ? t("seat.place", { ordinal }) : "";
    return row(
      [seatMark(game, index), open ? t("seat.open") : seatName(t, game, index)],
      player && html("a", { class: "id", href: linkTo({ player }) }, html("bdi", {}, player)),
      [
        winnerSeats.includes(index) ? badge(t("seat.winner"), "good") : place && badge(place),
        score !== undefined && badge(t("seat.points", { count: score })),
        seatBadge(t, seat),
        ready && status === "GAME_STATUS_WAITING" && badge(t("seat.ready"), "good"),
        !open && !bot && !played && badge(t("console.seat.idle")),
      ],
    );
  });
  return card(
    t("console.seats"),
    table(t, "console.seats", SEAT_COLUMNS, html("tbody", {}, ...rows)),
  );
}

/** Each tab is made when it is first opened, since a review is work for the service. @param {Screen} screen @param {Past} past @param {Query} query */
function tabs(screen, past, query) {
  const [{ t }, { game }] = [screen, past];
  const makers = {
    timeline: () => timelineAndReplay(screen, past, query.player),
    verify: () => loading(t, async () => [await element(screen, "verify", game)]),
    review: () => loading(t, async () => [await element(screen, "review", game)]),
    rules: () => loading(t, () => rulesContent(t, game)),
  };
  const all = TABS.map((tab) => {
    function onclick() {
      // The link follows, but Back still leads to the search.
      history.replaceState(null, "", linkTo({ ...query, tab }, game.id));
      open(tab);
    }
    return {
      tab,
      button: html("button", { onclick }, t(`console.tab.${tab}`)),
      panel: html("div"),
    };
  });

  /** @param {string} wanted */
  function open(wanted) {
    for (const { tab, button, panel } of all) {
      button.setAttribute("aria-pressed", String(tab === wanted));
      panel.hidden = tab !== wanted;
      if (tab === wanted && !panel.firstChild) panel.append(makers[tab]());
    }
  }

  open(TABS.find((tab) => tab === query.tab) ?? "timeline");
  const buttons = html("div", { class: "tabs" }, ...all.map(({ button }) => button));
  return html("section", { class: "card" }, buttons, ...all.map(({ panel }) => panel));
}

/** @param {Screen} screen @param {Past} past @param {string | undefined} player */
function timelineAndReplay(screen, past, player) {
  const board = loading(screen.t, async () => {
    const replay = await element(screen, "replay", past.game);
    replay.version = past.events.length;
    return [replay];
  });
  /** @param {number} version */
  function goTo(version) {
    const replay = board.querySelector("dicehall-replay");
    if (replay) replay.version = version;
    board.scrollIntoView({ block: "nearest" });
  }
  return html("div", { class: "past" }, timeline(screen.t, past, player, goTo), board);
}

/**
 * @template {keyof typeof SCRIPTS} Name
 * @param {Screen} screen @param {Name} name @param {GameJson} game
 */
async function element({ t, address, key }, name, game) {
  await t.load(/** @type {Promise<unknown>} */ (SCRIPTS[name]()));
  const made = html(/** @type {const} */ (`dicehall-${name}`), { address, "game-id": game.id });
  if (key) made.token = key; // As a property, it stays out of the document.
  return made;
}

/** @param {Screen} screen @param {GameJson} game @param {HTMLElement} alert */
function cancelButton({ t, call, refresh }, { id = "", uid }, alert) {
  async function onclick() {
    alert.textContent = "";
    // The question goes with its screen, if Back is pressed.
    const isSure = await ask(alert.parentNode ?? document.body, {
      title: t("console.cancel.ask"),
      content: [html("p", {}, t("console.cancel.about", { id }))],
      close: t("console.cancel.no"),
      confirm: t("console.cancel.yes"),
    });
    if (!isSure) return;
    await call("CancelGame", { gameId: id, uid }).then(refresh, (error) => {
      const isReadKey = error.reason === "NOT_ALLOWED";
      alert.textContent = isReadKey ? t("console.cancel.readKey") : explain(t, error);
    });
  }
  return html("button", { class: "danger", onclick }, t("console.cancel"));
}
