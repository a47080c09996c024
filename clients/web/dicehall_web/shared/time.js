// Durations, as the service writes them and as people read them.

import { count } from "./grammar.js";

/** @param {string | undefined} duration Such as "1.5s". */
export function milliseconds(duration) {
  return Number.parseFloat(duration ?? "0") * 1000;
}

/**
 * Such as 0:07, 12:00, 3h 5m or 2d 4h.
 * @param {number} ms
 */
export function countdown(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Such as "90 seconds" or "1 day".
 * @param {string | undefined} duration
 */
export function spell(duration) {
  const seconds = milliseconds(duration) / 1000;
  for (const [unit, size] of Object.entries({ day: 86400, hour: 3600, minute: 60 })) {
    if (seconds % size === 0) return count(seconds / size, unit);
  }
  return count(seconds, "second");
}
