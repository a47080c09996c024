// Any Ludo board, turned so that the viewer's arm points down.

/** @import { GameJson } from "dicehall/v1" */
/** @import { Translator } from "../../locales/types.js" */
/** @import { Layout, Piece, Point } from "../../board/layout.js" */

import "../../locales/en/ludo.js";
import { circle, group, path, rect, STAR, text } from "../../board/shapes.js";
import { svg } from "../../shared/dom.js";
import { placeOf as earnedPlace, metalOf } from "../../shared/places.js";
import { art, hasSquareYards, onSquare, SIZE, sizesOf, style, yardShape } from "./art.js";
import { hasKilled } from "./refusals.js";
import { armOf, boardOf, coordOf, steppedOn, turned, YARD } from "./squares.js";
import { placeWords } from "./words.js";

const TICK = "M-12 0L-4 9L12-9";
const SHACKLE = "M-5-2V-6A5 5 0 0 1 5-6V-2";

/** Where each seat's tokens stand when 1 to 6 seats share a square, as x and y in turn. */
const SHARES = [
  [0, 0],
  [-10, -10, 10, 10],
  [0, -11, -12, 10, 12, 10],
  [-11, -11, 11, -11, -11, 11, 11, 11],
  [-12, -12, 12, -12, 0, 0, -12, 12, 12, 12],
  [-13, -9, 0, -11, 13, -9, -13, 9, 0, 11, 13, 9],
];

/**
 * @param {Translator} t
 * @param {GameJson} first The game at any version.
 * @param {number} viewer
 * @returns {Layout}
 */
export function layout(t, first, viewer) {
  const rules = first.rules?.ludo ?? {};
  const board = boardOf(rules);
  const { goal, width } = board;
  const sizes = sizesOf(board);
  const { unit, zoom, spread, dish } = sizes;
  const arms = (first.state?.ludo?.players ?? []).map((_, seat) => armOf(rules, seat));
  const view = -(arms[viewer] ?? 0) * board.turn;
  const isWide = width > 1; // Two tokens stand side by side.

  /** A place is an index into the board's squares, or the yard. @param {number} seat */
  const routeOf = (seat) => board.routes[arms[seat] ?? 0] ?? [];
  /** @param {number} seat @param {number} progress */
  const placeOf = (seat, progress) => routeOf(seat)[progress] ?? YARD;
  /** @param {number} place */
  const square = (place) => turned(board.squares[place] ?? { x: 0, y: 0 }, view);
  /** @param {Point} point */
  const centred = ({ x, y }, scale = 1) => ({ x: SIZE / 2 + x * scale, y: SIZE / 2 + y * scale });
  /** @param {number} place */
  const at = (place) => centred(square(place), unit);
  /** @param {number} seat @param {Point} point Of the first arm. */
  const onArm = (seat, point) => centred(turned(point, view + (arms[seat] ?? 0) * board.turn));
  /** @param {Piece} piece */
  const area = ({ id, seat, place }) => {
    if (place !== YARD) return at(place);
    const { x, y } = onArm(seat, sizes.yard);
    return { x: x + (id & 1 ? spread : -spread), y: y + (id & 2 ? spread : -spread) };
  };
  /** @param {Piece[]} pieces */
  const barriers = (pieces) =>
    pieces.filter(
      ({ id, seat, place }) =>
        ![YARD, placeOf(seat, goal)].includes(place) &&
        pieces.some((other) => other.id > id && other.seat === seat && other.place === place),
    );

  return {
    width: SIZE,
    height: SIZE,
    margin: 39,
    zoom: Math.min(zoom, 1),
    // Below a round yard's tokens, which would be hidden otherwise.
    rollDrop: hasSquareYards(board) ? undefined : sizes.radius * 0.7 + 20,
    style,
    area,
    art: () => art(board, view, arms, rules.safeSquares),

    tray(seat) {
      const side = Math.min(dish * 1.75, 90);
      const box = board.isStandard ? { width: 116, height: 108 } : { width: side, height: side };
      return { ...onArm(seat, sizes.tray), ...box };
    },

    signs(game, turnSeat, pieces) {
      const { outcome, ludo } = game.state ?? {};
      const players = ludo?.players ?? [];
      const bar = () => rect("barrier", -22 * width - 3, -25, 44 * width + 6, 50, 12);
      const bars = (isWide ? barriers(pieces) : []).map(({ place }) =>
        group(centred({ x: 0, y: 0 }), "", onSquare(board, square(place), bar())),
      );
      const signs = players.flatMap(({ place }, seat) => {
        const earned = earnedPlace(game, seat);
        const won = outcome?.winnerSeats?.includes(seat);
        const left = game.seats?.[seat]?.leftReason;
        const tray = onArm(seat, sizes.tray);
        return [
          left && group(onArm(seat, sizes.yard), "left", yardShape(board, "")),
          turnSeat === seat && group(tray, "turn", circle("", dish * 1.078)),
          (won || place) &&
            group(
              tray,
              `medal ${metalOf(earned)}`,
              path("star", STAR, `scale(${Math.max(3, dish / 17.5)})`),
              earned ? text("", earned) : path("tick", TICK),
            ),
          ...locksOf(game, seat).map(({ progress, key }) =>
            lock(at(placeOf(seat, progress)), t(key)),
          ),
        ].filter((sign) => sign instanceof SVGElement);
      });
      return [...signs, ...bars];
    },

    dice(game) {
      const { outcome, ludo: { dice = [], players = [] } = {} } = game.state ?? {};
      return {
        rolled: rules.variant ? dice.slice(-1) : dice, // A bonus takes the place of its roll.
        left: dice.flatMap(({ value = 0, used }) => (used ? [] : value)),
        cleared: players.flatMap(({ place }, seat) => (place || outcome ? seat : [])),
      };
    },

    pieces: (game) =>
      (game.state?.ludo?.tokens ?? []).map(({ id = 0, progress = 0 }) => ({
        id,
        seat: id >> 2,
        place: placeOf(id >> 2, progress),
      })),

    spots: (pieces) =>
      pieces.map((piece) => {
        const { x, y } = area(piece);
        if (piece.place === YARD) return { x, y, scale: sizes.socket / 22.3, count: 0 };
        const here = pieces.filter((other) => other.place === piece.place);
        if (isWide && piece.place !== placeOf(piece.seat, goal)) {
          const across = (here.indexOf(piece) - (here.length - 1) / 2) * unit * width * 0.5;
          const shift = turned({ x: across, y: 0 }, square(piece.place).angle);
          const scale = zoom * (here.length > 1 ? width * 0.54 : 1.2);
          return { x: x + shift.x, y: y + shift.y, scale, count: 0 };
        }
        const seats = [...new Set(here.map((other) => other.seat))].sort();
        const own = here.filter((other) => other.seat === piece.seat);
        const [dx = 0, dy = 0] =
          SHARES[seats.length - 1]?.slice(seats.indexOf(piece.seat) * 2) ?? [];
        const whole = Math.min(Math.max(zoom, 0.85), 1.2);
        const scale = whole * (seats.length > 1 ? 0.84 - seats.length * 0.05 : 1);
        const lift = (own.indexOf(piece) - (own.length - 1) / 2) * 6 * scale;
        const count = own.length > 1 && own.at(-1) === piece ? own.length : 0;
        const corner = { x: dx < 0 ? -13 : 13, y: dy > 0 ? 13 : -13 };
        return { x: x + dx, y: y + dy - lift, scale, count, corner };
      }),

    move(game, pieces, _seat, { ludoMove: move }) {
      const piece = pieces.find(({ id }) => id === (move?.tokenId ?? 0));
      if (!move?.verbs?.length || !piece) return undefined;
      const killed = pieces.find(({ id }) => id === move.killedTokenId);
      const { tokens, dice } = game.state?.ludo ?? {};
      const back = killed && rules.killedToStart ? placeOf(killed.seat, 0) : YARD;
      const origin = placeWords(t, rules, piece.seat, tokens?.[piece.id]?.progress ?? 0);
      const route = routeOf(piece.seat);
      /** @param {number} place */
      const isTarget = (place) => {
        const { x, y } = coordOf(board, place);
        return x === move.to?.x && y === move.to?.y;
      };
      // On the standard board `to` is enough, so a page's own client need not pass on more.
      const to = move.to ? route.findIndex(isTarget) : (move.toProgress ?? 0);
      const steps = steppedOn(board, route.indexOf(piece.place), to, move.bounces);
      return {
        piece,
        to: placeOf(piece.seat, to),
        via: steps.slice(0, -1).map((progress) => placeOf(piece.seat, progress)),
        victim: killed && { ...killed, place: back },
        die: dice?.[move.dieIndex ?? 0]?.value ?? 0,
        explain: (caption) =>
          piece.place === YARD ? caption : t("ludo.move.from", { move: caption, place: origin }),
      };
    },

    describe(game, seat) {
      const tokens = game.state?.ludo?.tokens?.slice(seat * 4, seat * 4 + 4) ?? [];
      const places = tokens.map(({ progress = 0 }) => {
        if (progress === YARD) return t("ludo.inYard");
        const isHome = progress >= board.firstGoal && progress <= goal;
        return isHome
          ? t("ludo.onGoal")
          : t("ludo.on", { place: placeWords(t, rules, seat, progress) });
      });
      return t("ludo.tokens", { places });
    },
  };
}

/** The padlocks that a seat's first capture will open. @param {GameJson} game @param {number} seat */
function locksOf(game, seat) {
  if (hasKilled(game, seat)) return [];
  const rules = game.rules?.ludo ?? {};
  const { lastOnRing, goal } = boardOf(rules);
  const home = /** @type {const} */ ({ progress: lastOnRing + 1, key: "ludo.lock.home" });
  const end = /** @type {const} */ ({ progress: goal, key: "ludo.lock.goal" });
  return [...(rules.killToEnterHome ? [home] : []), ...(rules.requireKillToAscend ? [end] : [])];
}

/** The words change once a token is within a roll of it. @type {(t: Translator, game: GameJson, seat: number) => string} */
export function explainLock(t, game, seat) {
  const [first] = locksOf(game, seat);
  if (!first) return "";
  const tokens = game.state?.ludo?.tokens?.slice(seat * 4, seat * 4 + 4) ?? [];
  const gaps = tokens.map(({ progress = 0 }) => first.progress - progress);
  return t(gaps.some((gap) => gap > 0 && gap <= 6) ? "ludo.lock.near" : first.key);
}

/** @param {Point} point @param {string} words What a tap on it says. */
function lock(point, words) {
  const parts = [circle("", 16), path("shackle", SHACKLE), rect("", -8, -2, 16, 12, 2)];
  const sign = group(point, "lock", svg("title", {}, words), ...parts);
  sign.dataset.note = words;
  return sign;
}
