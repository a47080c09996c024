// What the board needs to know of a game. Types only. Lengths are in SVG units, 40 to a square.

/** @import { ActionJson, GameJson } from "dicehall/v1" */
/** @import { Die } from "./dice.js" */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width?: number, height?: number}} Area A point, or a box about one. */
/** @typedef {{id: number, seat: number, place: number}} Piece The layout numbers the places. */

/**
 * Where a piece lies. A stack's top piece shows the `count`, at a `corner` or else in its middle.
 * @typedef {Point & {scale: number, count: number, corner?: Point}} Spot
 */

/**
 * @typedef {object} Move
 * @property {Piece} piece
 * @property {number} to A place.
 * @property {number[]} via The places between.
 * @property {Piece} [victim] At the place that it is sent to.
 * @property {number} die The value spent.
 * @property {boolean} [backward]
 * @property {(caption: string) => string} [explain] Adds to the move's caption, where that is unclear.
 */

/**
 * @typedef {object} Dice
 * @property {Die[]} rolled Empty while a roll is due.
 * @property {number[]} left What is still to be played.
 * @property {number[]} cleared The seats whose last roll is no longer shown.
 * @property {SVGElement} [aside] Drawn with them.
 */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} margin How far a button reaches beyond its area.
 * @property {number} [zoom] Shrinks the marks on a board of small squares.
 * @property {number} [rollDrop] How far below a tray's middle the word ROLL stands.
 * @property {number} [viewer] The seat that the places are numbered for, if that matters.
 * @property {string} style Its CSS.
 * @property {() => SVGElement[]} art What never changes.
 * @property {(game: GameJson, turnSeat: number | undefined, pieces: Piece[]) => SVGElement[]} signs What does, but for pieces and dice.
 * @property {(game: GameJson) => Piece[]} pieces Each stack from the bottom up.
 * @property {(pieces: Piece[]) => Spot[]} spots In the same order.
 * @property {(piece: Piece) => Area} area Where a tap means this piece.
 * @property {(game: GameJson, pieces: Piece[], seat: number, action: ActionJson) => Move | undefined} move
 * @property {(seat: number) => Required<Area>} tray Where a seat's dice lie.
 * @property {(game: GameJson) => Dice} dice
 * @property {(game: GameJson, seat: number) => string} describe Where its pieces are, in words.
 */

export {};
