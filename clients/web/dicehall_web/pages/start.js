// The start page: sets up a game, and shows its invitation and a link for each named seat.

/** @import { BotLevelJson, CreateGameRequestJson, CreateGameResponseJson } from "dicehall/v1" */
/** @import { PlainKey } from "../locales/types.js" */

import "../locales/en/start.js";
import { KINDS } from "../games/all.js";
import { html, svg } from "../shared/dom.js";
import { pageLink } from "../shared/links.js";
import { randomText, Service, ServiceError } from "../shared/rpc.js";
import { copy } from "../shared/share.js";
import { timeoutSignal } from "../shared/signals.js";
import { spell } from "../shared/time.js";
import { seatMark, seatName } from "../shared/words.js";
import { openPage } from "./page.js";

const CREATE_MS = 15000;
const WAIT = "1800s";
const CLOCKS = ["15s", "30s", "120s"];
const DEFAULT_CLOCK = "30s";

const GAMES = await Promise.all(
  KINDS.map(async (kind) => ({ kind, ...(await kind.loadSetup()).setup })),
);
const t = await openPage();
const MOST_SEATS = Math.max(
  ...GAMES.flatMap(({ sizes }) => Object.values(sizes).map((size) => size.seats)),
);

/** @type {Record<string, PlainKey>} */
const HOLDERS = {
  open: "holder.open",
  "": "holder.named",
  BOT_LEVEL_RANDOM: "holder.easy",
  BOT_LEVEL_CASUAL: "holder.casual",
  BOT_LEVEL_EXPERT: "holder.expert",
};

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const form = /** @type {HTMLFormElement} */ (find("form"));
const field = (/** @type {string} */ name) => String(new FormData(form).get(name) ?? "");
/** The value of a mode, a size or a switch is the key of its label. */
const choice = (/** @type {string} */ name) => /** @type {PlainKey} */ (field(name));
const ticked = () => /** @type {PlainKey[]} */ (new FormData(form).getAll("switch"));
const labels = (/** @type {object} */ table) => /** @type {PlainKey[]} */ (Object.keys(table));
const service = new Service(new URL(".", location.href));

/** Kept until the form changes or a game is made, so that a second try makes no second game. */
let requestId = randomText();

const chosenSetup = () => /** @type {(typeof GAMES)[number]} */ (GAMES[Number(field("kind"))]);

function chosenTable() {
  const { kind, modes, sizes } = chosenSetup();
  const mode = modes[choice("mode")];
  const size = (mode?.sizes ?? sizes)[choice("size")];
  const switches = ticked().map((label) => mode?.switches?.[label]);
  const rules = { [kind.name]: Object.assign({}, mode?.rules, size?.rules, ...switches) };
  return { kind, rules, about: mode ? t(mode.about) : "", seatCount: size?.seats ?? 0 };
}

/** @returns {CreateGameRequestJson} */
function chosenGame() {
  const { rules, seatCount } = chosenTable();
  const seats = Array.from({ length: seatCount }, (_, seat) => {
    const holder = field(`holder${seat}`);
    const bot = /** @type {BotLevelJson} */ (holder) || undefined;
    return holder === "open" ? { open: true } : { displayName: field(`name${seat}`).trim(), bot };
  });
  /** @type {CreateGameRequestJson["settings"]} */
  const settings = {
    autoMove: !!field("autoMove"),
    botDelay: "0.9s",
    wait: { timeout: WAIT, ifMissing: "IF_MISSING_BOT" },
    allowRematch: true,
  };
  if (field("clock")) {
    settings.clock = {
      turnTimeout: field("clock"),
      replaceWith: "BOT_LEVEL_CASUAL",
      allowReturn: true,
    };
  }
  return { requestId, rules, seats, settings };
}

/** @type {(name: string, value: string | number, checked: boolean, ...label: (Node | string)[]) => Node} */
const radio = (name, value, checked, ...label) =>
  html("label", {}, html("input", { type: "radio", name, value, checked }), ...label);

const kindButtons = GAMES.map(({ kind, icon }, index) => {
  const picture = svg("svg", { viewBox: "0 0 15 15", "aria-hidden": "true" }, ...icon());
  return radio("kind", index, !index, picture, t(kind.title));
});

/** The modes of the chosen game. */
function drawChoices() {
  const { modes, defaultSize } = chosenSetup();
  const modeButtons = labels(modes).map((mode, index) => radio("mode", mode, !index, t(mode)));
  find("#modes").replaceChildren(...modeButtons);
  drawOptions(defaultSize, []);
}

/**
 * The sizes and the switches of the chosen mode. What was chosen stays, if this mode has it.
 * @param {string} size
 * @param {string[]} on
 */
function drawOptions(size, on) {
  const setup = chosenSetup();
  const { sizes = setup.sizes, switches = {} } = setup.modes[choice("mode")] ?? {};
  const chosen = size in sizes ? size : setup.defaultSize;
  const sizeButtons = labels(sizes).map((each) => radio("size", each, each === chosen, t(each)));
  const boxes = labels(switches).map((value) => {
    const box = { type: "checkbox", name: "switch", value, checked: on.includes(value) };
    return html("label", { class: "setting" }, t(value), html("input", box));
  });
  find("#sizes").replaceChildren(...sizeButtons);
  find("#sizes").hidden = sizeButtons.length < 2;
  find("#switches").replaceChildren(...boxes);
}

const seatRows = Array.from({ length: MOST_SEATS }, (_, seat) => {
  const options = Object.entries(HOLDERS).map(([value, label]) =>
    html("option", { value, selected: value === (seat ? "BOT_LEVEL_CASUAL" : "") }, t(label)),
  );
  const number = seat + 1;
  const name = html("input", {
    type: "text",
    name: `name${seat}`,
    maxlength: 40,
    autocomplete: "off",
    "aria-label": t("start.name", { number }),
  });
  const holder = html(
    "select",
    { name: `holder${seat}`, "aria-label": t("start.holder", { number }) },
    ...options,
  );
  return { name, row: html("div", { class: "seat" }, html("span"), name, holder) };
});

function drawClocks() {
  const options = CLOCKS.map((value) =>
    html("option", { value, selected: value === DEFAULT_CLOCK }, spell(t, value)),
  );
  find("[name=clock]").append(...options);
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
  find(".footer").append(...parts);
}

function drawForm() {
  const { kind, rules, about, seatCount } = chosenTable();
  const game = { rules };
  const partners = kind.hasPartners(game);
  find("#about").textContent = about;
  for (const [seat, { row, name }] of seatRows.entries()) {
    row.hidden = seat >= seatCount;
    name.disabled = field(`holder${seat}`) === "open"; // A guest gives their own name.
    row.firstChild?.replaceWith(seatMark(game, seat));
    const color = seatName(t, game, seat);
    name.placeholder = partners
      ? t(seat % 2 ? "start.teamB" : "start.teamA", { name: color })
      : color;
  }
}

/**
 * @param {Node | false} mark
 * @param {string} name
 * @param {string} token
 * @param {"play" | "join" | "watch"} verb
 */
function linkRow(mark, name, token, verb) {
  const { href } = new URL(pageLink("play", token), location.href);
  const text = html("input", {
    type: "text",
    readonly: true,
    dir: "ltr",
    value: href,
    "aria-label": t("links.link", { name }),
    onfocus: () => text.select(),
  });
  const button = html(
    "button",
    { type: "button", "aria-label": t("links.copyFor", { name }) },
    t("links.copy"),
  );
  button.addEventListener("click", async () => {
    if (!(await copy(text))) return;
    button.textContent = t("links.copied");
    find("#table [role=status]").textContent = t("links.copiedFor", { name });
    setTimeout(() => button.replaceChildren(t("links.copy")), 2000);
  });
  const open = {
    class: `button ${verb}`,
    href,
    target: "_blank",
    rel: "noreferrer",
    "aria-label": verb === "play" && t("links.playAs", { name }),
  };
  return html(
    "li",
    {},
    mark,
    html("bdi", {}, name),
    button,
    html("a", open, t(`links.${verb}`)),
    text,
  );
}

/** The tab's history holds the new game, so that its links outlast a reload. */
function drawPage() {
  /** @type {CreateGameResponseJson} */
  const { game, seatTokens = [], spectatorToken = "", inviteToken = "" } = history.state ?? {};
  form.hidden = !!game;
  find("#table").hidden = !game;
  if (!game) return;
  const invite = game.seats?.some((seat) => seat.open) ? inviteToken : "";
  const rows = (game.seats ?? []).flatMap(({ bot, open }, seat) => {
    const [mark, name] = [seatMark(game, seat), seatName(t, game, seat)];
    if (open) return [];
    // With the invitation in it, a player's page can share that too.
    if (!bot) return linkRow(mark, name, `${seatTokens[seat]}${invite && `&${invite}`}`, "play");
    const level = t(HOLDERS[bot] ?? "seat.bot");
    return html("li", {}, mark, html("bdi", {}, name), html("span", { class: "muted" }, level));
  });
  if (invite) rows.unshift(linkRow(false, t("links.friends"), invite, "join"));
  find("#invited").hidden = !invite;
  find("#links").replaceChildren(
    ...rows,
    linkRow(false, t("links.spectators"), spectatorToken, "watch"),
  );
  find("#local").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  find("#table h2").focus();
}

form.addEventListener("change", ({ target }) => {
  requestId = randomText();
  const name = target instanceof HTMLInputElement && target.name;
  if (name === "kind") drawChoices();
  if (name === "mode") drawOptions(choice("size"), ticked());
  drawForm();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  find(".problem").textContent = "";
  try {
    history.pushState(await service.call("CreateGame", chosenGame(), timeoutSignal(CREATE_MS)), "");
    requestId = randomText();
    drawPage();
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    find(".problem").textContent = error.retryable
      ? t("start.noAnswer")
      : t("start.failed", { detail: t.isolate(error.message) });
  } finally {
    form.ariaBusy = null;
  }
});

drawClocks();
drawFooter();
find(".kinds").append(...kindButtons);
find("#seats").append(...seatRows.map(({ row }) => row));
find("#again").addEventListener("click", () => history.back());
addEventListener("popstate", drawPage);
// A browser may restore the form's fields only after the page has loaded.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) drawChoices();
  drawForm();
  drawPage();
});
drawChoices();
drawForm();
drawPage();
