// Errors that are told to a player, in whichever language is spoken where they are shown.

/** @import { Key, PlainKey, Translator, Values } from "../locales/types.js" */
/** @import { ServiceError } from "../shared/rpc.js" */

import "../locales/en/replay.js";
import { PASSING } from "../shared/rpc.js";

export class Problem extends Error {
  /** @param {Key} key @param {Values} values */
  constructor(key, values = {}) {
    super(key);
    this.key = key;
    this.values = values;
  }
}

/** Why a game cannot be opened. */
export class Unreadable extends Problem {
  /** @param {Key} key @param {Values} [values] @param {string} reason For `dicehall-error`. */
  constructor(key, values, reason = "BAD_FILE") {
    super(key, values);
    this.reason = reason;
  }
}

/** @type {Record<string, PlainKey>} */
const REFUSALS = {
  ...PASSING,
  BAD_CREDENTIALS: "link.refused",
  GAME_NOT_FOUND: "link.gone",
};

/** @param {ServiceError} error @param {Key} otherwise It takes the service's words as `detail`. */
export const refusal = ({ reason, message }, otherwise) =>
  new Unreadable(REFUSALS[reason] ?? otherwise, { detail: message }, reason);

/** @param {Translator} t @param {unknown} error */
export function explain(t, error) {
  if (!(error instanceof Problem)) {
    return t("file.unreadable", { detail: t.isolate(/** @type {Error} */ (error).message) });
  }
  const detail = t.isolate(String(error.values.detail ?? ""));
  return t(/** @type {PlainKey} */ (error.key), { ...error.values, detail });
}
