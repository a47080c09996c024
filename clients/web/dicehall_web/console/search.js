// Finds games: the form, and the list of what it finds.

/** @import { GameJson, GameStatusJson, ListGamesRequestJson } from "dicehall/v1" */
/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { Query } from "./links.js" */
/** @import { Screen } from "./parts.js" */

import "../locales/en/console.js";
import { titleOf } from "../games/index.js";
import { html } from "../shared/dom.js";
import { describeOutcome, seatMark, seatName } from "../shared/words.js";
import { linkTo } from "./links.js";
import {
  badge,
  card,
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

const PAGE = 25;
const STATUSES = /** @type {const} */ (["active", "waiting", "finished"]);
/** @type {PlainKey[]} */
const COLUMNS = [
  "console.game",
  "console.players",
  "console.status",
  "console.created",
  "console.labels",
];

/** @param {Screen} screen @param {Query} query */
export function searchScreen(screen, query) {
  const { t } = screen;
  const note = html("p", { class: "muted" }, t("console.search.order"));
  return [
    titleBar(screen, t("console.search.heading")),
    searchForm(screen, query),
    card(t("console.games"), note, gameList(screen, query, "console.search.none")),
  ];
}

/** @param {Screen} screen @param {Query} query */
export function searchForm({ t, key, refresh }, query) {
  const choices = STATUSES.map((value) =>
    html("option", { value, selected: value === query.status }, t(`console.status.${value}`)),
  );
  const fields = {
    player: html("input", { value: query.player }),
    game: html("input", { pattern: "\\s*[\\w\\-]{1,64}\\s*", title: t("console.search.idForm") }),
    label: html("input", { value: query.label, placeholder: t("console.search.labelForm") }),
    status: html("select", {}, html("option", { value: "" }, t("console.search.any")), ...choices),
    from: html("input", { type: "datetime-local", value: localTime(query.from) }),
    to: html("input", { type: "datetime-local", value: localTime(query.to) }),
  };
  const names = /** @type {(keyof typeof fields)[]} */ (Object.keys(fields));
  const alert = html("p", { class: "problem", role: "alert" });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    // The key may still be on the clipboard, and whatever is searched for goes into the link.
    const slip = key && Object.values(fields).find(({ value }) => value.includes(key));
    if (slip) {
      slip.value = "";
      alert.textContent = t("console.search.isKey");
      return;
    }
    const [player, game, label, status, from, to] = names.map((name) => fields[name].value.trim());
    const times = {
      from: from && new Date(from).toISOString(),
      to: to && new Date(to).toISOString(),
    };
    const link = game ? linkTo({ player }, game) : linkTo({ player, label, status, ...times });
    if (link === location.hash) refresh();
    else location.hash = link;
  }

  return html(
    "form",
    { class: "card search", role: "search", autocomplete: "off", spellcheck: "false", onsubmit },
    ...names.map((name) =>
      html(
        "label",
        { class: fields[name].type === "datetime-local" && "wide" },
        t(`console.search.${name}`),
        fields[name],
      ),
    ),
    html("button", { class: "primary" }, t("console.search.go")),
    alert,
  );
}

/** A link has UTC, so that it finds the same games for everyone. A field takes the reader's time. */
function localTime(utc = "") {
  const time = new Date(utc);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16);
}

/** @param {Screen} screen @param {Query} query @param {PlainKey} none What to say if no game matches. */
export function gameList({ t, call }, query, none) {
  const { player, label, status, from, to } = query;
  /** @type {ListGamesRequestJson} */
  const filters = {
    playerId: player,
    everSeated: !!player,
    label,
    status: status
      ? /** @type {GameStatusJson} */ (`GAME_STATUS_${status.toUpperCase()}`)
      : undefined,
    createdAfter: from,
    createdBefore: to,
  };
  const body = html("tbody");
  const list = Object.assign(table(t, "console.games", COLUMNS, body), { hidden: true });
  const foot = html("div");
  let pageToken = "";

  // The service's pages can be short or empty before the end.
  async function readOn() {
    const wanted = body.rows.length + PAGE;
    do {
      const pageSize = wanted - body.rows.length;
      const page = await call("ListGames", { ...filters, pageSize, pageToken });
      body.append(...(page.games ?? []).map((game) => gameRow(t, withNames(game), player)));
      list.hidden = !body.rows.length;
      pageToken = page.nextPageToken ?? "";
    } while (pageToken && body.rows.length < wanted);
    if (pageToken) return [html("button", { onclick: more }, t("console.search.more"))];
    return [!body.rows.length && html("p", { role: "status" }, t(none))];
  }

  const more = () => foot.replaceChildren(loading(t, readOn));
  more();
  return html("div", {}, list, foot);
}

/** @param {Translator} t @param {GameJson} game @param {string} [player] The one who was searched for. */
function gameRow(t, game, player) {
  const seats = game.seats ?? [];
  const players = seats.map((seat, index) => {
    const name = seat.open ? t("seat.open") : seatName(t, game, index);
    const isSought = !!player && seat.playerId === player;
    const text = html(isSought ? "b" : "span", {}, name);
    return html("span", { class: "player" }, seatMark(game, index), text, seatBadge(t, seat));
  });
  const hasGone = !!player && !seats.some(({ playerId }) => playerId === player);
  return row(
    [
      html("a", { class: "id", href: linkTo({ player }, game.id) }, game.id),
      html("small", {}, titleOf(t, game)),
    ],
    [
      ...players,
      hasGone && badge(t("console.search.gone", { player: t.isolate(player) }), "warning"),
    ],
    [statusBadge(t, game), html("small", {}, describeOutcome(t, game))],
    timeTag(game.createTime),
    labelLinks(game),
  );
}
