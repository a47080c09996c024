// Turns keys into sentences. Each element and page has a translator, so no language is global.

/** @import { Messages } from "../../types/element.js" */
/** @import { Translator, Value, Values } from "../locales/types.js" */

import { say } from "./dom.js";
import { inTime } from "./signals.js";

/** Each has a folder in `locales`. */
export const LANGUAGES = ["en", "es", "de", "nl", "hi", "ar"];

const CATALOGUE_MS = 5000;
const SCRIPT_MS = 20_000;
const RTL_LANGUAGES = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"];
const RTL_TEXT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** These could end an isolate early, or reach beyond it. */
const CONTROLS = /[\p{Cc}\u2029-\u202e\u2066-\u2069]/gu;

/** @type {Messages} */
const english = {};
/** @type {Set<string>} */
const areas = new Set();
/** @type {Map<string, Messages>} By language. */
const translations = new Map();
/** @type {Map<string, any>} */
const kept = new Map();

/** @type {<Made>(key: unknown[], make: () => Made) => Made} */
function keep(key, make) {
  const name = JSON.stringify(key);
  if (!kept.has(name)) kept.set(name, make());
  return kept.get(name);
}

/**
 * Adds an area's English. Its translations are fetched only once a script has imported it.
 * @type {<const Area extends Messages>(area: string, messages: Area) => Area}
 */
export function catalogue(area, messages) {
  areas.add(area);
  Object.assign(english, messages);
  return messages;
}

/** Such as "es" for "es-MX". @param {string} tag */
export const primary = (tag) => tag.toLowerCase().replace(/[-_].*/, "");

/** @param {string} language */
async function fetchCatalogues(language) {
  if (language === "en" || !LANGUAGES.includes(language)) return;
  const fetchArea = async (/** @type {string} */ area) => {
    const file = await import(`../locales/${language}/${area}.js`);
    translations.set(language, { ...translations.get(language), ...file.default });
  };
  const loads = [...areas].map((area) =>
    keep([language, area], () => inTime(fetchArea(area), CATALOGUE_MS).catch(console.warn)),
  );
  await Promise.all(loads);
}

/** @type {(message: Messages[string] | undefined, values: Values, language: string) => unknown} */
function formOf(message, { count, ordinal }, language) {
  if (!message || typeof message === "string") return message;
  const [number, type] = [Number(ordinal ?? count), ordinal === undefined ? "cardinal" : "ordinal"];
  const options = /** @type {Intl.PluralRulesOptions} */ ({ type });
  const rules = keep(["plural", language, type], () => new Intl.PluralRules(language, options));
  return message[number] ?? message[rules.select(number)] ?? message.other;
}

/** It speaks English until it is told to `choose`. */
export function translator() {
  /** @type {Messages} */
  let own = {};
  let choices = 0;

  /** @param {Value} value */
  const spell = (value) =>
    typeof value === "object" ? t.list(value) : typeof value === "number" ? t.number(value) : value;

  /** @type {(key: string, values?: Values) => string} */
  function translate(key, values = {}) {
    const translated = [own, translations.get(primary(t.language))]
      .map((messages) => formOf(messages?.[key], values, t.language))
      .find((form) => typeof form === "string");
    const template = String(translated ?? formOf(english[key], values, "en") ?? key);
    const text = template.replace(/\{(\w+)\}/g, (whole, name) =>
      Object.hasOwn(values, name) ? spell(values[name] ?? "") : whole,
    );
    return translated === undefined && t.dir === "rtl" ? `\u2066${text}\u2069` : text;
  }

  /** @type {import("../locales/types.js").Tools} */
  const tools = {
    language: "en",
    dir: "ltr",
    edition: "",

    async choose(tag, messages = {}) {
      const choice = ++choices;
      const stated = typeof messages.language === "string" ? messages.language : "";
      const wanted = primary(stated || tag);
      await fetchCatalogues(wanted);
      if (choice !== choices) return;
      const loaded = translations.get(wanted) ?? {};
      own = messages;
      t.language = stated || (loaded.language ? wanted : "en");
      t.dir = RTL_LANGUAGES.includes(primary(t.language)) ? "rtl" : "ltr";
      t.edition = JSON.stringify([t.language, Object.keys(loaded).length, messages]);
    },

    async load(loading) {
      const module = await inTime(loading, SCRIPT_MS).catch((error) => {
        throw Object.assign(new Error(error.message), { reason: "LOAD_FAILED" });
      });
      await fetchCatalogues(primary(t.language));
      return module;
    },

    fill(root) {
      for (const element of root.querySelectorAll("[data-text], [data-label], [data-title]")) {
        const { text, title, label = title } = /** @type {HTMLElement} */ (element).dataset;
        if (text) say(element, translate(text));
        if (label) element.setAttribute("aria-label", translate(label));
        if (title) element.setAttribute("title", translate(title));
      }
    },

    isolate(text) {
      const plain = text.replace(CONTROLS, "");
      return plain && (t.dir === "rtl" || RTL_TEXT.test(plain)) ? `\u2068${plain}\u2069` : plain;
    },

    // The digits are those of the board and the clocks, in every language.
    number(number, options) {
      const make = () => new Intl.NumberFormat(t.language, { numberingSystem: "latn", ...options });
      return keep(["number", t.language, options], make).format(number);
    },

    list(items, type = "conjunction") {
      const locale = t.language === "en" ? "en-GB" : t.language; // It has no comma before "and".
      const format = keep(["list", locale, type], () => new Intl.ListFormat(locale, { type }));
      return format.format(items.map(spell));
    },
  };
  const t = /** @type {Translator} */ (Object.assign(translate, tools));
  return t;
}
