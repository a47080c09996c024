// A game's timeline, a page at a time, and what it says of one player.

/** @import { GameEventJson, GameJson, SeatJson } from "dicehall/v1" */
/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { Entry, Step } from "./entries.js" */

import "../locales/en/console.js";
import { kindOf } from "../games/index.js";
import { html } from "../shared/dom.js";
import { describeEvent, seatMark, seatName } from "../shared/words.js";
import { badge, card, date, named, row, table, timeSpan, timeTag, withNames } from "./parts.js";

/** @typedef {{game: GameJson, events: GameEventJson[], entries: Entry[]}} Past */

const PAGE = 100;
/** @type {PlainKey[]} */
const COLUMNS = ["console.timeline.event", "console.timeline.time", "console.timeline.what"];

/**
 * @param {Translator} t
 * @param {Past} past
 * @param {string | undefined} player For a player, it starts with only the marked entries.
 * @param {(version: number) => void} goTo Shows a version on the board.
 */
export function timeline(t, past, player, goTo) {
  const marked = past.entries.filter((entry) => marksOf(t, past.game, entry).length);
  const only = html("input", { type: "checkbox", checked: !!player && marked.length > 0 });
  const body = html("tbody");
  const list = table(t, "console.timeline", COLUMNS, body);
  const place = html("span", { class: "muted", role: "status" });
  const shown = () => (only.checked ? marked : past.entries);
  const lastPage = () => Math.max(0, Math.ceil(shown().length / PAGE) - 1);
  let page = 0;
  const targets = {
    first: () => 0,
    earlier: () => page - 1,
    later: () => page + 1,
    last: lastPage,
  };
  const pager = html(
    "div",
    { class: "pager" },
    ...Object.entries(targets).map(([name, target]) => {
      const label = t(`console.timeline.${/** @type {keyof typeof targets} */ (name)}`);
      return html("button", { onclick: () => turnTo(target()) }, label);
    }),
  );

  /** @param {number} wanted */
  function turnTo(wanted) {
    page = Math.min(Math.max(wanted, 0), lastPage());
    const [start, count] = [page * PAGE, shown().length];
    const entries = shown().slice(start, start + PAGE);
    body.replaceChildren(...entries.map((entry) => entryRow(t, past, entry, player, goTo)));
    list.scrollTop = 0;
    list.hidden = !count;
    pager.hidden = !lastPage();
    const range = { first: start + 1, last: start + entries.length, count };
    place.textContent = count ? t("console.timeline.place", range) : t("console.timeline.empty");
  }

  only.onchange = () => turnTo(0);
  turnTo(0);
  const filter = html("label", {}, only, t("console.timeline.only", { count: marked.length }));
  return html(
    "div",
    { class: "timeline" },
    filter,
    list,
    html("div", { class: "bar" }, place, pager),
    html("small", {}, t("console.timeline.presence")),
  );
}

/** @param {Translator} t @param {GameJson} game @param {Entry} entry */
function marksOf(t, game, entry) {
  if ("outage" in entry) return [badge(t("console.mark.outage"), "warning")];
  const [event] = entry.events;
  const presence = event.wasOnline ? "console.mark.online" : "console.mark.offline";
  return [
    entry.isTimeout && badge(t("console.mark.timeout"), "bad"),
    event.wasOnline !== undefined && badge(t(presence), event.wasOnline ? "good" : ""),
    entry.isHandover && badge(t("console.mark.handover"), "warning"),
    !!kindOf(game).surprise?.(t, event) && badge(t("console.mark.rule")),
  ].filter((mark) => mark !== false);
}

/**
 * @param {Translator} t @param {Past} past @param {Entry} entry
 * @param {string | undefined} player @param {(version: number) => void} goTo
 */
function entryRow(t, past, entry, player, goTo) {
  const marks = html("div", {}, ...marksOf(t, past.game, entry));
  if ("outage" in entry) {
    const { startTime = "", endTime = "" } = entry.outage;
    const time = timeSpan(t, Date.parse(endTime) - Date.parse(startTime));
    const detail = html("small", {}, t("console.outage.detail", { end: date(endTime) }));
    return row("", timeTag(startTime), [marks, t("console.outage", { time }), detail]);
  }
  const { version = 0 } = entry.events[0];
  const label = t("console.timeline.show", { version });
  const made = row(
    html(
      "button",
      { "aria-label": label, title: label, onclick: () => goTo(version) },
      `${version}`,
    ),
    timeTag(entry.time),
    [
      marks,
      entry.seat !== undefined && seatMark(past.game, entry.seat),
      tell(t, past, entry),
      html("small", {}, details(t, past.game, entry).filter(Boolean).join(" ")),
    ],
  );
  made.classList.toggle("sought", !!player && holderOf(entry).playerId === player);
  return made;
}

/** @param {Step} step @returns {SeatJson} */
const holderOf = ({ seats, seat }) => (seat !== undefined && seats[seat]) || {};

/** @param {Translator} t @param {Past} past @param {Step} step */
function tell(t, { game, events }, step) {
  // A table must guess who sat where from the changes of seat. Here that is known.
  const then = withNames({ ...game, seats: step.seats });
  const plays = events.filter(({ seatChange }) => !seatChange);
  const sentences = step.events.map((event, index) => {
    const cause = index ? undefined : event.cause; // "Out of time" is said once.
    const seatChange = event.seatChange && named(event.seatChange);
    return describeEvent(t, then, { ...event, cause, seatChange }, plays, undefined);
  });
  return sentences.join(" ");
}

/** What a player is not told. A falsy sentence is left out. @param {Translator} t @param {GameJson} game @param {Step} step */
function details(t, game, step) {
  const { isTimeout, isHandover, turn, seats, seat = 0 } = step;
  const [{ cause, wasOnline, seatChange = {}, imported }] = step.events;
  const name = isTimeout ? seatName(t, withNames({ ...game, seats }), seat) : "";
  const due = turn?.hadRolled ? "move" : "roll";
  const presence = wasOnline === undefined ? "unknown" : wasOnline ? "online" : "offline";
  const holders = { from: who(t, holderOf(step)), to: who(t, seatChange) };
  return [
    isTimeout && turn && t(`console.timeout.${due}`, { name, time: timeSpan(t, turn.ms) }),
    isTimeout && t(`console.timeout.${presence}`),
    isHandover && t("console.handover", holders),
    cause === "CAUSE_OPERATOR" && t("console.cause.operator"),
    cause === "CAUSE_FORCED" && t("console.cause.forced"),
    imported && t("console.cause.imported"),
  ];
}

/** @param {Translator} t @param {SeatJson} seat */
function who(t, { bot, replacedBy, playerId, displayName }) {
  if (bot) return t(replacedBy === "CAUSE_TIMEOUT" ? "console.aStandIn" : "console.aBot");
  return t.isolate(playerId || displayName || "") || t("console.aGuest");
}

/** A player's timeouts and lost seats, in a few sentences. @param {Translator} t @param {Past} past @param {string} player */
export function playerSummary(t, { game, entries }, player) {
  const steps = entries.flatMap((entry) => ("outage" in entry ? [] : [entry]));
  const own = steps.filter((step) => holderOf(step).playerId === player);
  const title = t("console.player", { player: t.isolate(player) });
  const tables = [game.seats ?? [], ...steps.map(({ seats }) => seats)];
  if (!tables.some((seats) => seats.some(({ playerId }) => playerId === player))) {
    return card(title, html("p", {}, t("console.player.absent")));
  }
  const timeouts = own.filter(({ isTimeout }) => isTimeout);
  const seen = (/** @type {boolean} */ online) =>
    timeouts.filter(({ events }) => events[0].wasOnline === online).length;
  const [offline, online, outages] = [seen(false), seen(true), entries.length - steps.length];
  const byRule = own.filter(({ events }) => kindOf(game).surprise?.(t, events[0])).length;
  const lines = [
    t("console.player.timeouts", { count: timeouts.length }),
    offline > 0 && t("console.player.offline", { count: offline }),
    online > 0 && t("console.player.online", { count: online }),
    byRule > 0 && t("console.player.byRule", { count: byRule }),
    ...own.map((step) => fate(t, step)),
    t("console.player.outages", { count: outages }),
  ];
  return card(title, html("ul", {}, ...lines.map((line) => line && html("li", {}, line))));
}

/** How a step took a seat from its player or gave it back, if it did. @param {Translator} t @param {Step} step */
function fate(t, { events: [event], isTimeout, isHandover, time }) {
  const facts = { time: date(time), to: who(t, event.seatChange ?? {}) };
  if (event.action?.resign) return t(`console.player.${isTimeout ? "out" : "resigned"}`, facts);
  if (!isHandover) return "";
  if (event.cause === "CAUSE_PLAYER") return t("console.player.returned", facts);
  return t(`console.player.${isTimeout ? "replaced" : "handedOver"}`, facts);
}
