// What this browser keeps of its player: their name, their language and their tables.

import { read, write } from "./memory.js";

const NAME = "dicehall-name";
const LANGUAGE = "dicehall-language";
const TABLES = "dicehall-tables";
const TABLES_KEPT = 30;

export const recallName = () => String(read(NAME)?.name ?? "");

/** @param {string} name */
export const rememberName = (name) => write(NAME, { name });

export const recallLanguage = () => String(read(LANGUAGE)?.tag ?? "");

/** @param {string} tag */
export const rememberLanguage = (tag) => write(LANGUAGE, { tag });

/** The tokens of the start page's tables that have no invitation, oldest first. */
export const recallTables = () => Object.values(read(TABLES) ?? []).map(String);

/** @param {string} token */
export const rememberTable = (token) =>
  write(TABLES, [...new Set(recallTables()).add(token)].slice(-TABLES_KEPT));

/** @param {string} token */
export const forgetTable = (token) =>
  write(
    TABLES,
    recallTables().filter((each) => each !== token),
  );
