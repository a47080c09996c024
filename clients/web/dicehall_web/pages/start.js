// The start page: one tap makes the chosen game, and sits down at it.

/** @import { CreateGameResponseJson } from "dicehall/v1" */
/** @import { PlainKey } from "../locales/types.js" */
/** @import { Company, Offer } from "../start/choices.js" */

import "../locales/en/start.js";
import { html, say, svg } from "../shared/dom.js";
import { LANGUAGES, primary } from "../shared/language.js";
import { pageLink } from "../shared/links.js";
import { recallVisit, rememberVisit } from "../shared/memory.js";
import { recallName, rememberLanguage, rememberName, rememberTable } from "../shared/player.js";
import { randomText, Service, ServiceError } from "../shared/rpc.js";
import { timeoutSignal } from "../shared/signals.js";
import { spell } from "../shared/time.js";
import { seatMark, seatName } from "../shared/words.js";
import {
  LEVELS,
  LIMITS,
  loadOffers,
  recallPicks,
  rememberPicks,
  requestFor,
  settle,
  sizeName,
} from "../start/choices.js";
import { tableCards } from "../start/tables.js";
import { openPage } from "./page.js";

const CREATE_MS = 15_000;
const REFRESH_MS = 15_000;

const t = await openPage();
const offers = await t.load(loadOffers([t.language, primary(navigator.language)]));
const address = new URL(".", location.href);
const picks = recallPicks();

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const input = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (find(selector));
const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));

/** Kept until its game is made, so that a second try makes no second game. */
let attempt = { request: "", requestId: "" };

/** @param {Offer} offer */
const picture = ({ icon }) =>
  svg("svg", { class: "picture", viewBox: "0 0 15 15", "aria-hidden": "true" }, ...icon());

/**
 * A group that has no choice to offer is hidden.
 * @param {string} name
 * @param {string} chosen
 * @param {[string, ...(Node | string)[]][]} items Each one's value, and then its label.
 */
function drawRadios(name, chosen, items) {
  const radios = items.map(([value, ...label]) => {
    const radio = html("input", { type: "radio", name, value, checked: value === chosen });
    return html("label", {}, radio, ...label);
  });
  find(`#${name}`).replaceChildren(...radios);
  find(`#${name}`).hidden = radios.length < 2;
}

/** @type {(name: string, chosen: string | undefined, items: string[][]) => void} */
function drawSelect(name, chosen, items) {
  const options = items.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
  find(`[name=${name}]`).replaceChildren(...options);
}

/** @type {(name: string, label: string) => HTMLElement} */
const checkbox = (name, label) =>
  html(
    "label",
    { class: "setting" },
    label,
    html("input", { type: "checkbox", name, checked: !!picks[name] }),
  );

/** The controls that differ from one game to another. */
function drawGame() {
  const { offer, mode, size } = settle(offers, picks);
  const switches = /** @type {PlainKey[]} */ (Object.keys(offer.switches ?? {}));
  drawRadios(
    "mode",
    mode.label,
    offer.modes.map(({ label }) => [label, t(label)]),
  );
  drawRadios(
    "size",
    sizeName(size),
    offer.sizes.map((each) => [sizeName(each), each.label ? t(each.label) : t.number(each.seats)]),
  );
  find("#players").hidden = offer.sizes.length < 2;
  find("#switches").replaceChildren(...switches.map((label) => checkbox(label, t(label))));
  find("#hero").replaceChildren(picture(offer));
}

/** What follows from the mode and the size. */
function drawTable() {
  const { mode, size, clock, clocks, limit } = settle(offers, picks);
  /** @type {Record<string, string>} */
  const words = { usual: t("start.usualClock"), none: t("start.noClock") };
  drawSelect(
    "clock",
    clock,
    clocks.map((each) => [each, words[each] ?? spell(t, each)]),
  );
  drawRadios("limit", limit ?? "", limit ? LIMITS.map((each) => [each, spell(t, each)]) : []);
  say(find("#about"), t(mode.about));
  say(find("#bots span"), t("start.bots", { count: size.seats - 1 }));
  say(find("#friends span"), t("start.friends", { count: size.seats - 1 }));
}

function askWhoPlays() {
  const { offer, rules, size } = settle(offers, picks);
  const rows = Array.from({ length: size.seats }, (_, seat) => {
    const [color, number] = [seatName(t, { rules }, seat), seat + 1];
    const team = t(seat % 2 ? "start.teamB" : "start.teamA", { name: color });
    const name = html("input", {
      type: "text",
      name: `name${seat}`,
      value: picks[`name${seat}`],
      maxlength: 40,
      dir: "auto",
      disabled: seat > 0 && !!picks[`bot${seat}`],
      placeholder: offer.kind.hasPartners({ rules }) ? team : color,
      "aria-label": t("start.name", { number }),
    });
    const bot = seat > 0 && checkbox(`bot${seat}`, t("seat.bot"));
    if (bot) bot.querySelector("input")?.setAttribute("aria-label", t("start.isBot", { number }));
    return html("div", { class: "seat" }, seatMark({ rules }, seat), name, bot);
  });
  find("#seats").replaceChildren(...rows);
  say(find("dialog .problem"), "");
  dialog.showModal();
  find("dialog .primary").focus(); // A phone's keyboard would cover the dialog.
}

/** @param {Company} company */
async function play(company) {
  const main = find("main");
  if (main.hasAttribute("aria-busy")) return;
  const problem = find(dialog.open ? "dialog .problem" : "#actions .problem");
  const request = requestFor(settle(offers, picks), picks, company);
  if (attempt.request !== JSON.stringify(request))
    attempt = { request: JSON.stringify(request), requestId: randomText() };
  main.setAttribute("aria-busy", "true");
  say(problem, "");
  try {
    const fields = { ...request, requestId: attempt.requestId };
    const reply = await new Service(address).call("CreateGame", fields, timeoutSignal(CREATE_MS));
    location.assign(pageLink("play", keep(reply)));
  } catch (error) {
    main.removeAttribute("aria-busy");
    if (!(error instanceof ServiceError)) throw error;
    const detail = t.isolate(error.message);
    say(problem, error.retryable ? t("start.noAnswer") : t("start.failed", { detail }));
  }
}

/** Adds a new game to this browser's tables, and gives its link's fragment. @param {CreateGameResponseJson} reply */
function keep({ game, seatTokens = [], inviteToken }) {
  const token = seatTokens.filter((each, seat) => each && !game?.seats?.[seat]?.bot).join();
  if (!inviteToken) {
    rememberTable(token);
    return token;
  }
  // The host's address is then safe to pass on, and their own invitation takes no second seat.
  rememberVisit(inviteToken, { token });
  return recallVisit(inviteToken) ? inviteToken : `${token}&${inviteToken}`;
}

async function drawTables() {
  if (document.hidden) return;
  const list = html("ul", {}, ...(await tableCards(t, address)));
  // The same list is left alone, since it may have the focus.
  if (!list.isEqualNode(find("#tables ul"))) find("#tables ul").replaceWith(list);
  find("#tables").hidden = !list.firstChild;
}

function drawLanguages() {
  const names = LANGUAGES.map((tag) => {
    const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
    return [tag, name.replace(/\p{L}/u, (letter) => letter.toLocaleUpperCase(tag))];
  });
  drawSelect("language", t.language, names);
  find("[name=language]").hidden = names.length < 2;
}

/** The links stand wherever the sentence has their placeholders. */
function drawFooter() {
  const sentence = t("start.saved", { replay: "{replay}", verify: "{verify}" });
  const parts = sentence
    .split(/\{(replay|verify)\}/)
    .map((part) =>
      part === "replay" || part === "verify"
        ? html("a", { href: pageLink(part) }, t(`start.saved.${part}`))
        : part,
    );
  find("#saved").append(...parts);
}

/** The browser may bring the page back as it was left, after a game in which the name changed. */
function show() {
  attempt = { request: "", requestId: "" };
  input("#name").value = picks.name0 = recallName();
  dialog.close();
  find("main").removeAttribute("aria-busy");
  drawTables();
}

document.addEventListener("input", ({ target }) => {
  const { name, type, value, checked } = /** @type {HTMLInputElement} */ (target);
  if (name === "language") {
    rememberLanguage(value);
    return location.replace(`?${new URLSearchParams({ lang: value })}`);
  }
  picks[name] = type === "checkbox" && !checked ? "" : value;
  rememberPicks(picks);
  if (name === "name0") rememberName(value);
  if (name === "name0" && dialog.open) input("#name").value = value;
  if (name.startsWith("bot")) input(`[name=name${name.slice(3)}]`).disabled = checked;
  if (name === "game") drawGame();
  if (["game", "mode", "size"].includes(name)) drawTable();
});
find("#bots").addEventListener("click", () => play("bots"));
find("#friends").addEventListener("click", () => play("friends"));
find("#device").addEventListener("click", askWhoPlays);
find("#cancel").addEventListener("click", () => dialog.close());
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  play("device");
});
addEventListener("pageshow", ({ persisted }) => persisted && show());
document.addEventListener("visibilitychange", drawTables);
setInterval(drawTables, REFRESH_MS);

const { offer, level, autoMove } = settle(offers, picks);
drawRadios(
  "game",
  offer.title,
  offers.map((each) => [each.title, picture(each), t(each.title)]),
);
drawSelect(
  "level",
  level,
  LEVELS.map(([value, label]) => [value, t(label)]),
);
input("[name=autoMove]").checked = autoMove;
find("#local").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
drawGame();
drawTable();
drawLanguages();
drawFooter();
show();
find("#menu").hidden = false;
