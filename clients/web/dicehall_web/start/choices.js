// What the start page offers, and the game that a player's choices make.

/** @import { BotLevelJson, CreateGameRequestJson, SeatJson, SettingsJson } from "dicehall/v1" */
/** @import { Kind, Setup } from "../games/kind.js" */
/** @import { PlainKey } from "../locales/types.js" */

import "../locales/en/start.js";
import { KINDS } from "../games/all.js";
import { read, write } from "../shared/memory.js";

/** @typedef {Setup & {kind: Kind}} Offer */
/** @typedef {Record<string, string>} Picks By the name of a field. They may be out of date. */
/** @typedef {ReturnType<typeof settle>} Choices */
/** @typedef {"bots" | "friends" | "device"} Company */

const PICKS = "dicehall-choices";
const WAIT = "1800s";
const USUAL_SEATS = "4";
const USUAL_CLOCK = "30s";
const USUAL_LIMIT = "600s";

/** @type {[BotLevelJson, PlainKey][]} */
export const LEVELS = [
  ["BOT_LEVEL_RANDOM", "level.easy"],
  ["BOT_LEVEL_CASUAL", "level.casual"],
  ["BOT_LEVEL_EXPERT", "level.expert"],
];
const CLOCKS = ["15s", USUAL_CLOCK, "120s"];
export const LIMITS = ["300s", USUAL_LIMIT, "1200s"];

/** @returns {Picks} */
export const recallPicks = () =>
  Object.fromEntries(Object.entries(read(PICKS) ?? {}).map(([name, pick]) => [name, String(pick)]));

/** @param {Picks} picks */
export const rememberPicks = (picks) => write(PICKS, picks);

/**
 * @param {string[]} languages The game of their country comes first.
 * @returns {Promise<Offer[]>}
 */
export async function loadOffers(languages) {
  const loads = KINDS.map(async (kind) =>
    (await kind.loadSetup()).setups.map((setup) => ({ kind, ...setup })),
  );
  const isHome = (/** @type {Offer} */ offer) =>
    Number(languages.some((language) => offer.languages?.includes(language)));
  return (await Promise.all(loads)).flat().sort((a, b) => isHome(b) - isHome(a));
}

/** @param {Setup["sizes"][number]} size */
export const sizeName = ({ label, seats }) => label ?? String(seats);

/**
 * The first of the `names` that an item has, or else the first item.
 * @type {<Item>(items: Item[], nameOf: (item: Item) => string, ...names: (string | undefined)[]) => Item}
 */
function pick(items, nameOf, ...names) {
  const named = names.flatMap((name) => items.filter((item) => nameOf(item) === name));
  return /** @type {(typeof items)[number]} */ (named[0] ?? items[0]);
}

/**
 * A pick that the chosen game does not have gives way to the usual one.
 * @param {Offer[]} offers
 * @param {Picks} picks
 */
export function settle(offers, picks) {
  const offer = pick(offers, ({ title }) => title, picks.game);
  const mode = pick(offer.modes, ({ label }) => label, picks.mode);
  const size = pick(offer.sizes, sizeName, picks.size, USUAL_SEATS);
  const switches = Object.entries(offer.switches ?? {}).filter(([label]) => picks[label]);
  const parts = [mode.rules, size.rules, ...switches.map(([, rules]) => rules)];
  // Without a clock, the leader of a timed game could stall.
  const clocks = ["usual", ...(mode.isTimed ? [] : ["none"]), ...CLOCKS];
  return {
    offer,
    mode,
    size,
    clocks,
    rules: { [offer.kind.name]: Object.assign({}, ...parts) },
    level: pick(LEVELS, ([level]) => level, picks.level, "BOT_LEVEL_CASUAL")[0],
    clock: pick(clocks, String, picks.clock),
    limit: mode.isTimed ? pick(LIMITS, String, picks.limit, USUAL_LIMIT) : undefined,
    autoMove: picks.autoMove !== "",
  };
}

/**
 * @param {Choices} choices
 * @param {Picks} picks
 * @param {Company} company
 * @returns {CreateGameRequestJson}
 */
export function requestFor(choices, picks, company) {
  const seats = Array.from({ length: choices.size.seats }, (_, seat) => {
    /** @type {SeatJson} */
    const person = { displayName: (picks[`name${seat}`] ?? "").trim() };
    if (!seat || (company === "device" && !picks[`bot${seat}`])) return person;
    return company === "friends" ? { open: true } : { bot: choices.level };
  });
  return { rules: choices.rules, seats, settings: settingsFor(choices, company === "friends") };
}

/**
 * @param {Choices} choices
 * @param {boolean} withFriends They need time to come, and must not be left waiting for someone who has gone.
 */
function settingsFor({ clock, limit, autoMove }, withFriends) {
  /** @type {SettingsJson} */
  const settings = { autoMove, botDelay: "0.9s", allowRematch: true, timeLimit: limit };
  if (withFriends) settings.wait = { timeout: WAIT, ifMissing: "IF_MISSING_BOT" };
  if (clock === "none" || (clock === "usual" && !withFriends && !limit)) return settings;
  const turnTimeout = clock === "usual" ? USUAL_CLOCK : clock;
  settings.clock = withFriends
    ? { turnTimeout, replaceWith: "BOT_LEVEL_CASUAL", allowReturn: true }
    : { turnTimeout, maxTimeouts: 0 };
  return settings;
}
