// Durations, as the service writes them and as people read them.

/** @import { Translator } from "../locales/types.js" */

/** @param {string | undefined} duration Such as "1.5s". */
export function milliseconds(duration) {
  return Number.parseFloat(duration ?? "0") * 1000;
}

/**
 * Such as 0:07, 12:00, 3h 5m or 2d 4h.
 * @param {Translator} t
 * @param {number} ms
 */
export function countdown(t, ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  /** @param {number} count @param {string} unit */
  const short = (count, unit) => t.number(count, { style: "unit", unit, unitDisplay: "narrow" });
  if (hours >= 24) return `${short(Math.floor(hours / 24), "day")} ${short(hours % 24, "hour")}`;
  if (hours) return `${short(hours, "hour")} ${short(minutes % 60, "minute")}`;
  return `${t.number(minutes)}:${t.number(seconds % 60, { minimumIntegerDigits: 2 })}`;
}

/**
 * Such as "90 seconds" or "1 day".
 * @param {Translator} t
 * @param {string | undefined} duration
 */
export function spell(t, duration) {
  const seconds = milliseconds(duration) / 1000;
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return t.number(seconds / size, { style: "unit", unit, unitDisplay: "long" });
}
