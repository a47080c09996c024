// Checks of a saved file's values, which say where one is wrong.

import { Unreadable } from "./problem.js";

/** @typedef {(value: any, path: string) => void} Check Throws, naming the path. */

/** @type {(wanted: string, holds: (value: any) => boolean) => Check} */
export const must = (wanted, holds) => (value, path) => {
  if (!holds(value)) throw new Unreadable("file.damaged", { detail: `${path} must be ${wanted}` });
};

/** @type {(least: number, most?: number) => Check} */
export const integer = (least, most = Infinity) =>
  must(
    `a whole number from ${least}${most < Infinity ? ` to ${most}` : ""}`,
    (value) => Number.isInteger(value) && value >= least && value <= most,
  );

/** @type {(...words: string[]) => Check} */
export const oneOf = (...words) => must(words.join(" or "), (value) => words.includes(value));

/** @type {(check: Check, absent?: null) => Check} */
export const optional = (check, absent) => (value, path) => value === absent || check(value, path);

/** @type {(check: Check, least: number, most?: number) => Check} */
export function list(check, least, most = least) {
  const checkLength = must(
    `a list of ${least === most ? least : `${least} to ${most}`}`,
    (value) => Array.isArray(value) && value.length >= least && value.length <= most,
  );
  return (value, path) => {
    checkLength(value, path);
    for (const [index, item] of value.entries()) check(item, `${path}[${index}]`);
  };
}

/** @type {(checks: Record<string, Check>) => Check} */
export function fields(checks) {
  const entries = Object.entries(checks);
  return (value, path) => {
    object(value, path);
    for (const [name, check] of entries) check(value[name], path ? `${path}.${name}` : name);
  };
}

export const object = must("an object", (value) => value?.constructor === Object);
export const text = must("text", (value) => typeof value === "string");
export const flag = optional(must("true or false", (value) => typeof value === "boolean"));
export const hex = must(
  "64 hex digits",
  (value) => typeof value === "string" && /^[\da-f]{64}$/i.test(value),
);
export const count = integer(0);
export const die = integer(1, 6);
