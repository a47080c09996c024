// What the console's screens are made of.

/** @import { GameJson, SeatJson } from "dicehall/v1" */
/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { Calls } from "../shared/calls.js" */
/** @import { Child } from "../shared/dom.js" */

import "../locales/en/console.js";
import { html } from "../shared/dom.js";
import { linkTo } from "./links.js";

/**
 * What a screen works with. Its calls are given up when another screen takes its place.
 * @typedef {object} Screen
 * @property {Translator} t
 * @property {string} address
 * @property {string} key Empty if the service needs none.
 * @property {() => void} refresh
 * @property {<Method extends keyof Calls>(method: Method, request: Calls[Method][0]) => Promise<Calls[Method][1]>} call
 */

/** @type {Record<string, PlainKey>} */
const PROBLEMS = {
  UNREACHABLE: "error.unreachable",
  LOAD_FAILED: "error.load",
  GAME_NOT_FOUND: "console.game.missing",
};
const MS_IN = { day: 86_400_000, hour: 3_600_000, minute: 60_000 };
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/** @param {Translator} t @param {any} error */
export function explain(t, { reason, message }) {
  const known = PROBLEMS[reason];
  return known ? t(known) : t("console.failed", { message });
}

/**
 * A part that fills itself, or says why it cannot. So one call that fails leaves the rest of a screen.
 * @param {Translator} t
 * @param {() => Promise<Child[]>} load
 */
export function loading(t, load) {
  const part = html("div");
  async function fill() {
    part.replaceChildren(html("p", { class: "muted", role: "status" }, t("console.loading")));
    const content = await load().catch((error) => [
      html("p", { class: "problem", role: "alert" }, explain(t, error)),
      html("button", { onclick: fill }, t("error.retry")),
    ]);
    part.replaceChildren(...content.flatMap((child) => child || []));
  }
  fill();
  return part;
}

/** @param {string} text */
export const heading = (text) => html("h1", { tabindex: -1 }, text);

/** @param {Screen} screen @param {string} text */
export const titleBar = ({ t, refresh }, text) =>
  html(
    "div",
    { class: "bar" },
    heading(text),
    html("button", { onclick: refresh }, t("console.refresh")),
  );

/** @param {string} title @param {...Child} content */
export const card = (title, ...content) =>
  html("section", { class: "card" }, html("h2", {}, title), ...content);

/** @param {string} text @param {"" | "good" | "warning" | "bad"} tone */
export const badge = (text, tone = "") => html("span", { class: `badge ${tone}` }, text);

/** @param {...(Child | Child[])} cells */
export const row = (...cells) =>
  html("tr", {}, ...cells.map((cell) => html("td", {}, ...[cell].flat())));

/** @param {Translator} t @param {PlainKey} name @param {PlainKey[]} columns @param {HTMLElement} body */
export function table(t, name, columns, body) {
  const head = html("tr", {}, ...columns.map((column) => html("th", {}, t(column))));
  const whole = html("table", { "aria-label": t(name) }, html("thead", {}, head), body);
  return html("div", { class: "scrolls", tabindex: 0 }, whole);
}

/** In the reader's time zone. @param {string} time */
export const date = (time = "") => DATE.format(new Date(time));

/** @param {string} time */
export const timeTag = (time = "") => html("time", { datetime: time, title: time }, date(time));

/** Such as "0.4 seconds" or "2.5 hours". @param {Translator} t @param {number} ms */
export function timeSpan(t, ms) {
  const [unit, size] = Object.entries(MS_IN).find(([, each]) => ms >= 2 * each) ?? ["second", 1000];
  const options = { unit, maximumFractionDigits: 1 };
  return t.number(ms / size, { style: "unit", unitDisplay: "long", ...options });
}

/** A seat with no name goes by its player's id. @param {SeatJson} seat */
export const named = (seat) => ({ ...seat, displayName: seat.displayName || seat.playerId });

/** @param {GameJson} game @returns {GameJson} */
export const withNames = (game) => ({ ...game, seats: game.seats?.map(named) });

/** @param {Translator} t @param {GameJson} game */
export function statusBadge(t, { state }) {
  if (state?.outcome) return badge(t("console.status.finished"));
  const waits = state?.status === "GAME_STATUS_WAITING";
  return waits
    ? badge(t("console.status.waiting"), "warning")
    : badge(t("console.status.active"), "good");
}

/** What has become of a seat's person, if anything. @param {Translator} t @param {SeatJson} seat */
export function seatBadge(t, { leftReason, bot, replacedBy }) {
  if (leftReason === "END_REASON_TIMED_OUT") return badge(t("seat.timedOut"), "bad");
  if (leftReason) return badge(t("seat.resigned"), "warning");
  if (bot && replacedBy === "CAUSE_TIMEOUT") return badge(t("seat.standIn"), "bad");
  return bot && badge(t("seat.bot"));
}

/** Each leads to the games that have it. @param {GameJson} game */
export const labelLinks = ({ labels = {} }) =>
  Object.entries(labels)
    .map((pair) => pair.join("="))
    .sort()
    .map((label) => html("a", { class: "label", href: linkTo({ label }) }, html("bdi", {}, label)));
