// The start page: sets up a game, and shows a link for each seat.

/** @import { BotLevelJson, CreateGameRequestJson, CreateGameResponseJson, RulesJson } from "dicehall/v1" */

import { html } from "../shared/dom.js";
import { randomText, Service, ServiceError } from "../shared/rpc.js";
import { theme } from "../shared/theme.js";
import { capital, seatColor, seatMark, seatName } from "../shared/words.js";

const CREATE_MS = 15000;

/** @type {Record<string, Record<string, [string, RulesJson]>>} Each mode's description and rules. */
const MODES = {
  ludo: {
    Classic: [
      "Bring all four tokens home. Stars are safe, and a capture earns another roll.",
      { ludo: { preset: "LUDO_PRESET_CLASSIC" } },
    ],
    Quick: [
      "Two tokens start on the board. Make a capture, then bring one token home to win.",
      { ludo: { preset: "LUDO_PRESET_QUICK" } },
    ],
    Master: [
      "As Classic, but you must make a capture before your tokens can turn for home.",
      { ludo: { preset: "LUDO_PRESET_MASTER" } },
    ],
    Points: [
      "Every square is a point, and everyone has 20 turns. The top score wins.",
      { ludo: { preset: "LUDO_PRESET_POINTS", points: { turnLimit: 20 } } },
    ],
    Plain: ["No square is safe, and two tokens together block the way.", { ludo: {} }],
  },
  tricTrac: {
    Standard: [
      "A race on a backgammon board: enter 15 checkers, bring them round and bear them off.",
      { tricTrac: {} },
    ],
    Traditional: [
      "The Dutch and German game: a double also plays its opposite, and earns another roll.",
      { tricTrac: { oppositeDoubles: true, rollAgain: true, enterAllFirst: true } },
    ],
  },
};

const HOLDERS = {
  "": "Person",
  BOT_LEVEL_RANDOM: "Easy bot",
  BOT_LEVEL_CASUAL: "Casual bot",
  BOT_LEVEL_EXPERT: "Expert bot",
};

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const form = /** @type {HTMLFormElement} */ (find("form"));
const field = (/** @type {string} */ name) => String(new FormData(form).get(name) ?? "");
const chosenMode = () => MODES[field("kind")]?.[field("mode")] ?? ["", {}];
const service = new Service(new URL(".", location.href));

/** Kept until the form changes or a game is made, so that a second try makes no second game. */
let requestId = randomText();

/** @returns {RulesJson} */
function chosenRules() {
  const rules = chosenMode()[1];
  if (!rules.ludo) return rules;
  const partners = field("size") === "partners";
  const playerCount = partners ? 4 : Number(field("size"));
  return { ludo: { ...rules.ludo, playerCount, partners, oppositeSeats: playerCount === 2 } };
}

/** @returns {CreateGameRequestJson} */
function chosenGame() {
  const rules = chosenRules();
  const seats = Array.from({ length: rules.ludo?.playerCount ?? 2 }, (_, seat) => ({
    displayName: field(`name${seat}`).trim(),
    bot: /** @type {BotLevelJson} */ (field(`holder${seat}`)) || undefined,
  }));
  const people = seats.filter((seat) => !seat.bot).length;
  /** @type {CreateGameRequestJson["settings"]} */
  const settings = { autoMove: !!field("autoMove"), botDelay: "0.9s" };
  if (field("clock")) {
    settings.clock = {
      turnTimeout: field("clock"),
      replaceWith: "BOT_LEVEL_CASUAL",
      allowReturn: true,
    };
    settings.startDelay = people > 1 ? "30s" : "5s"; // Time to open the links.
  }
  return { requestId, rules, seats, settings };
}

function drawModes() {
  const labels = Object.keys(MODES[field("kind")] ?? {}).map((value, index) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name: "mode", value, checked: !index }),
      value,
    ),
  );
  find("#modes").replaceChildren(...labels);
}

const seatRows = [0, 1, 2, 3].map((seat) => {
  const options = Object.entries(HOLDERS).map(([value, label]) =>
    html("option", { value, selected: seat > 0 && value === "BOT_LEVEL_CASUAL" }, label),
  );
  const label = `Player ${seat + 1}`;
  const name = html("input", {
    type: "text",
    name: `name${seat}`,
    maxlength: 40,
    autocomplete: "off",
    "aria-label": `${label}’s name`,
  });
  const holder = html("select", { name: `holder${seat}`, "aria-label": `${label} is` }, ...options);
  return { name, row: html("div", { class: "seat" }, html("span"), name, holder) };
});

function drawForm() {
  const game = { rules: chosenRules() };
  const { partners, playerCount = 2 } = game.rules.ludo ?? {};
  find("#about").textContent = chosenMode()[0];
  find("#sizes").hidden = !game.rules.ludo;
  for (const [seat, { row, name }] of seatRows.entries()) {
    row.hidden = seat >= playerCount;
    row.firstChild?.replaceWith(seatMark(game, seat));
    name.placeholder =
      capital(seatColor(game, seat)) + (partners ? `, team ${"AB"[seat % 2]}` : "");
  }
}

/**
 * @param {Node | false} mark
 * @param {string} name
 * @param {string} token
 * @param {"Play" | "Watch"} verb
 */
function linkRow(mark, name, token, verb) {
  const { href } = new URL(`play#${token}`, location.href);
  const text = html("input", {
    type: "text",
    readonly: true,
    value: href,
    "aria-label": `Link for ${name}`,
    onfocus: () => text.select(),
  });
  const copy = html(
    "button",
    { type: "button", "aria-label": `Copy the link for ${name}` },
    "Copy",
  );
  copy.addEventListener("click", async () => {
    text.select();
    // Only a secure page has navigator.clipboard.
    const written = await navigator.clipboard?.writeText(href).then(
      () => true,
      () => false,
    );
    if (!written && !document.execCommand("copy")) return;
    copy.textContent = "Copied";
    find("#table [role=status]").textContent = `Copied the link for ${name}.`;
    setTimeout(() => copy.replaceChildren("Copy"), 2000);
  });
  const open = {
    class: `button ${verb.toLowerCase()}`,
    href,
    target: "_blank",
    rel: "noreferrer",
    "aria-label": verb === "Play" ? `Play as ${name}` : verb,
  };
  return html("li", {}, mark, html("bdi", {}, name), copy, html("a", open, verb), text);
}

/** The tab's history holds the new game, so that its links outlast a reload. */
function drawPage() {
  /** @type {CreateGameResponseJson} */
  const { game, seatTokens = [], spectatorToken = "" } = history.state ?? {};
  form.hidden = !!game;
  find("#table").hidden = !game;
  if (!game) return;
  const rows = (game.seats ?? []).map(({ bot }, seat) => {
    const [mark, name] = [seatMark(game, seat), seatName(game, seat)];
    if (!bot) return linkRow(mark, name, seatTokens[seat] ?? "", "Play");
    const level = HOLDERS[/** @type {keyof typeof HOLDERS} */ (bot)];
    return html("li", {}, mark, html("bdi", {}, name), html("span", { class: "muted" }, level));
  });
  find("#links").replaceChildren(...rows, linkRow(false, "Spectators", spectatorToken, "Watch"));
  find("#local").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  find("#table h2").focus();
}

form.addEventListener("change", ({ target }) => {
  requestId = randomText();
  if (target instanceof HTMLInputElement && target.name === "kind") drawModes();
  drawForm();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  find(".problem").textContent = "";
  try {
    history.pushState(
      await service.call("CreateGame", chosenGame(), AbortSignal.timeout(CREATE_MS)),
      "",
    );
    requestId = randomText();
    drawPage();
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    find(".problem").textContent = error.retryable
      ? "The service does not answer. Try again in a moment."
      : `The game was not created: ${error.message}`;
  } finally {
    form.ariaBusy = null;
  }
});

document.adoptedStyleSheets = [theme];
find("#seats").append(...seatRows.map(({ row }) => row));
find("#again").addEventListener("click", () => history.back());
addEventListener("popstate", drawPage);
// A browser restores a form's fields only after the page has loaded.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) drawModes();
  drawForm();
  drawPage();
});
