// What a pointer means. Buttons are wider than squares and overlap, so they cannot decide it.

/** @import { Area, Piece, Point } from "./layout.js" */
/** @import { Offer, Target } from "./offers.js" */
/** @import { Scene } from "./scene.js" */

import { distance, together } from "./offers.js";

/** How far from a piece or the dice a tap still means them. */
const REACH = 50;
const HALF_SQUARE = 20;
const CHIP = 18;

/**
 * @typedef {object} Aim
 * @property {Area} area Of its place.
 * @property {Point} [spot] Where it is drawn there. Without one, it yields to all else at that place.
 * @property {Target} [target]
 * @property {Piece} [blocked] One of the player's pieces, which cannot move.
 */

/**
 * The nearest place decides, and then the nearest thing on it. Pieces that cannot move compete too,
 * so that a tap on one never moves its neighbour.
 * @param {Scene} scene
 * @param {Offer} offer
 * @param {Point} point
 * @returns {Aim | undefined}
 */
export function aimAt(scene, { targets, movers, dots }, point) {
  const { layout, pieces, game } = scene;
  const ends = targets.filter(({ kind }) => kind === "destination");
  const spots = layout.spots(pieces);
  const seats = [game.state?.turnSeat, ...movers.map(({ choices }) => choices[0]?.piece.seat)];

  /** @type {(piece: Piece, index: number) => Aim | never[]} */
  const aimAtPiece = (piece, index) => {
    if (ends.some(({ choices }) => choices[0]?.to === piece.place)) return [];
    const area = layout.area(piece);
    if (!seats.includes(piece.seat)) return { area };
    const target =
      movers.find((mover) => mover.piece === piece.id) ??
      movers.find(({ choices: [first] }) => first && together(first.piece, piece));
    return { area, spot: spots[index], target, blocked: target ? undefined : piece };
  };
  /** @type {(target: Target) => Aim} */
  const aimAtTarget = (target) => ({ area: target.area, spot: target.spot ?? target.area, target });

  const loose = [
    ...targets.filter(({ choices }) => !choices.length).map(aimAtTarget),
    ...(movers.length ? pieces.flatMap(aimAtPiece) : []),
  ];
  const near = [
    ...[...ends, ...dots].filter(({ area }) => covers(scene, area, point)).map(aimAtTarget),
    ...loose.filter(({ area }) => distance(area, point) < REACH),
  ];
  const toPlace = (/** @type {Aim} */ { area }) => Math.round(distance(area, point));
  const toSpot = (/** @type {Aim} */ { spot }) => (spot ? distance(spot, point) : layout.width);
  return near.sort((a, b) => toPlace(a) - toPlace(b) || toSpot(a) - toSpot(b))[0];
}

/**
 * Whether a point is on a place itself. Beside a destination is another square, so near is not enough.
 * @param {Scene} scene
 * @param {Area} area
 * @param {Point} point
 */
export function covers({ layout }, { x, y, width = 0, height = 0 }, point) {
  const half = Math.max(CHIP, HALF_SQUARE * (layout.zoom ?? 1));
  // A row of pieces has room to spare at its ends.
  const reach = (/** @type {number} */ length) => (length ? length / 2 + 2 * half : half);
  return Math.abs(point.x - x) <= reach(width) && Math.abs(point.y - y) <= reach(height);
}
