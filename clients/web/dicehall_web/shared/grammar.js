// Puts words together.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Such as "1, 2 and 3". @param {(string | number)[]} items */
export function list(items) {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Such as "1, 2 or 3". @param {unknown[]} items */
export const either = (items) => items.join(", ").replace(/, ([^,]*)$/, " or $1");
