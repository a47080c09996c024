// What the player can choose now: a target for each choice, and the marks that point them out.

/** @import { ActionJson } from "dicehall/v1" */
/** @import { Area, Move, Piece, Point, Spot } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

import { kindOf } from "../games/index.js";
import { badge, circle, group, path, pill, text } from "./shapes.js";

/** @typedef {Move & {action: ActionJson, words: string}} Choice */

/**
 * @typedef {object} Target
 * @property {"roll" | "pass" | "piece" | "destination" | "dot"} kind
 * @property {Area} area
 * @property {Point} [spot] Where in that area it is drawn.
 * @property {string} label
 * @property {ActionJson} [action] What a tap plays. With none, a tap selects the piece.
 * @property {Choice[]} choices
 * @property {number} [piece] The one that a drag lifts.
 * @property {SVGElement[]} marks
 */

/**
 * @typedef {object} Offer
 * @property {Target[]} targets Each has a button. The selected piece's destinations come first.
 * @property {Target[]} movers The pieces that can move.
 * @property {Target[]} dots Where they would land, while none is selected.
 */

const SIGHTS = "M0-31V-17M0 31V17M-31 0H-17M31 0H17M-24 0A24 24 0 1 0 24 0A24 24 0 1 0-24 0";

/**
 * @param {Scene} scene
 * @param {ActionJson[]} actions
 * @param {number | undefined} selected
 * @returns {Offer}
 */
export function offerOf(scene, actions, selected) {
  const { t, layout, game } = scene;
  const seat = game.state?.turnSeat ?? 0;
  const movers = pieceTargets(scene, actions, seat, selected);
  const chosen = movers.find(({ piece }) => piece === selected)?.choices ?? [];
  /** @type {Target[]} */
  const targets = [
    ...destinations(scene, chosen),
    ...movers.filter(({ choices }) => !chosen.some(({ to }) => to === choices[0]?.piece.place)),
  ];
  for (const action of actions) {
    if (action.roll) {
      const tray = layout.tray(seat);
      const drop = layout.rollDrop ?? (tray.height > 100 ? 72 : 48);
      // A tap on the word must roll too.
      const area = layout.rollDrop ? { ...tray, height: 2 * drop - 36 } : tray;
      const marks = [pill({ x: area.x, y: area.y + drop }, t("board.rollSign"))];
      targets.push({ kind: "roll", area, label: t("board.roll"), action, choices: [], marks });
    } else if (action.passTurn) {
      const area = { x: layout.width / 2, y: layout.height / 2, width: 30 };
      const label = t("board.pass");
      targets.push({
        kind: "pass",
        area,
        label,
        action,
        choices: [],
        marks: [pill(area, t("board.passSign"))],
      });
    }
  }
  return { targets, movers, dots: chosen.length ? [] : dotTargets(scene, movers) };
}

/** @type {(a: Piece, b: Piece) => boolean} */
export const together = (a, b) => a.seat === b.seat && a.place === b.place;

/** From a point to the nearest part of an area. @param {Area} area @param {Area} point */
export function distance({ x, y, width = 0, height = 0 }, point) {
  const across = Math.max(0, Math.abs(point.x - x) - width / 2);
  return Math.hypot(across, Math.max(0, Math.abs(point.y - y) - height / 2));
}

/**
 * A stack is one target, and dice of the same value are one choice.
 * @param {Scene} scene
 * @param {ActionJson[]} actions
 * @param {number} seat
 * @param {number | undefined} selected
 * @returns {Target[]}
 */
function pieceTargets(scene, actions, seat, selected) {
  const { t, layout, game, pieces } = scene;
  /** @type {Map<string, Choice[]>} */
  const stacks = new Map();
  for (const action of actions) {
    const move = layout.move(game, pieces, seat, action);
    if (!move) continue;
    const key = JSON.stringify(layout.area(move.piece));
    const same = (stacks.get(key) ?? []).filter(({ piece }) => piece.id >= move.piece.id);
    if (same.some(({ piece }) => piece.id !== move.piece.id)) continue;
    if (same.some(({ to, die }) => to === move.to && die === move.die)) continue;
    const caption = kindOf(game).caption(t, game, action, seat, layout.viewer);
    const choice = { ...move, action, words: move.explain?.(caption) ?? caption };
    stacks.set(key, move.backward ? [...same, choice] : [choice, ...same]);
  }
  return [...stacks.values()].flatMap((choices) => {
    const [first] = choices;
    if (!first) return [];
    const { id } = first.piece;
    // A retreat is never forced, so one tap is not enough for it.
    const plain = choices.length === 1 && !first.backward;
    const spot = scene.spot(id);
    const moves = choices
      .map(({ words }) => words)
      .reduce((moves, move) => t("board.or", { moves, move }));
    return {
      kind: "piece",
      area: stackArea(scene, first.piece),
      label: plain ? t("board.move", { move: moves }) : t("board.choose", { moves }),
      action: plain ? first.action : undefined,
      choices,
      piece: id,
      marks: [ring(spot, id === selected)],
    };
  });
}

/** The part of a row that its pieces fill, since a dot may lie in the rest. @param {Scene} scene @param {Piece} top */
function stackArea(scene, top) {
  const area = scene.layout.area(top);
  if (!area.width && !area.height) return area;
  const bottom = scene.pieces.find((piece) => together(piece, top)) ?? top;
  const [a, b] = [scene.spot(bottom.id), scene.spot(top.id)];
  const [width, height] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, width, height };
}

/** @param {Spot} spot @param {boolean} selected */
function ring(spot, selected) {
  // A small piece has a thin ring, which leaves its neighbours on the square in view.
  const lines = group({ x: 0, y: 0 }, "", circle("casing", 22.5), circle("stroke", 22.5));
  lines.setAttribute("transform", `scale(${spot.scale})`);
  // The ring would cross a count at the corner, so that is drawn again over it.
  const count = !!spot.corner && spot.count > 0 && badge(spot);
  return group(spot, selected ? "movable selected" : "movable", lines, count);
}

/** @param {Point} at */
const sights = (at) => group(at, "capture", path("casing", SIGHTS), path("stroke", SIGHTS));

/**
 * A tap on a dot plays its move, if only one leads there and that is no retreat.
 * @param {Scene} scene
 * @param {Target[]} movers
 * @returns {Target[]}
 */
function dotTargets(scene, movers) {
  const all = movers.flatMap(({ choices }) => choices);
  const spots = scene.layout.spots(scene.pieces);
  return all.flatMap((choice) => {
    const choices = all.filter(({ to }) => to === choice.to);
    if (choices[0] !== choice) return [];
    const end = scene.route(choice).at(-1) ?? { x: 0, y: 0 };
    const under = scene.pieces.filter((_, index) => distance(spots[index] ?? end, end) < 20);
    const onMover = under.some(
      (piece) => piece.place === choice.to && all.some((each) => together(each.piece, piece)),
    );
    // A tap there means the piece, so a dot would promise another move than the one played.
    if (onMover && !choice.victim) return [];
    // On any other piece, the dot moves aside so as not to hide its shape or its count.
    const aside = under.length && !choice.victim ? 13 : 0;
    const spot = { x: end.x - aside, y: end.y + aside };
    const isOnePiece = choices.every(({ piece }) => together(piece, choice.piece));
    const isOneMove = isOnePiece && choices.every(({ die }) => die === choice.die);
    return {
      kind: "dot",
      area: scene.layout.area({ ...choice.piece, place: choice.to }),
      spot,
      label: "",
      action: isOneMove && !choice.backward ? choice.action : undefined,
      choices,
      piece: isOnePiece ? choice.piece.id : undefined,
      marks: [choice.victim ? sights(spot) : group(spot, "landing", circle("", 6.5))],
    };
  });
}

/** @param {Scene} scene @param {Choice[]} choices @returns {Target[]} */
function destinations(scene, choices) {
  return choices.map((choice) => {
    // Dice of different values can bring a token out onto the same square.
    const rivals = choices.filter(({ to }) => to === choice.to);
    const shift = (rivals.indexOf(choice) - (rivals.length - 1) / 2) * 42;
    const area = scene.layout.area({ ...choice.piece, place: choice.to });
    const { x = 0, y = 0 } = scene.route(choice).at(-1) ?? {};
    const chip = group({ x: x + shift, y }, "destination", circle("", 17), text("", choice.die));
    return {
      kind: "destination",
      area: { ...area, x: area.x + shift },
      label: scene.t("board.moveWith", { move: choice.words, die: choice.die }),
      action: choice.action,
      choices: [choice],
      marks: choice.victim ? [sights({ x, y }), chip] : [chip],
    };
  });
}
