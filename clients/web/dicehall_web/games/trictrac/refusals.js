// Why a move that a player tried is not among the legal ones. The service alone decides that it is not.

/** @import { Kind } from "../kind.js" */

import "../../locales/en/trictrac.js";
import { OFF } from "./words.js";

const LAST_QUARTER = 19;

/** @type {Kind["whyNot"]} */
export function whyNot(t, game, piece) {
  const { sides = [], steps: [step = 0] = [] } = game.state?.tricTrac ?? {};
  if (!piece) return t("trictrac.not.there", { step });
  const { hit, waiting, points = [] } = sides[piece.seat] ?? {};
  const from = Math.max(piece.place, 0);
  const to = from + step;
  if (from === OFF) return t("trictrac.not.off");
  if (hit && piece.place >= 0) return t("trictrac.not.hit");
  if (waiting && from && (to > 6 || game.rules?.tricTrac?.enterAllFirst))
    return t("trictrac.not.waiting");
  if (to === OFF) return t("trictrac.not.allHome");
  if (from >= LAST_QUARTER) return t("trictrac.not.exact", { step: OFF - from });
  if (to >= LAST_QUARTER && points.slice(0, 6).some(Boolean)) return t("trictrac.not.behind");
  return t("trictrac.not.closed", { step, to });
}
