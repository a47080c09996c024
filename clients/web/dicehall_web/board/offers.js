// What the player can choose now: a target for each choice, and the marks that point them out.

/** @import { ActionJson } from "dicehall/v1" */
/** @import { Area, Move, Spot } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

import { kindOf } from "../games/index.js";
import { badge, circle, group, path, pill, text } from "./shapes.js";

/** @typedef {Move & {action: ActionJson, words: string}} Choice */

/**
 * @typedef {object} Target
 * @property {"roll" | "pass" | "piece" | "destination"} kind
 * @property {Area} area
 * @property {string} label
 * @property {ActionJson} [action] What a tap plays. With none, a tap selects the piece.
 * @property {Choice[]} choices
 * @property {number} [piece] The one that a drag lifts.
 * @property {SVGElement[]} marks
 */

const SIGHTS = "M0-31V-17M0 31V17M-31 0H-17M31 0H17M-24 0A24 24 0 1 0 24 0A24 24 0 1 0-24 0";

/**
 * The selected piece's destinations come first.
 * @param {Scene} scene
 * @param {ActionJson[]} actions
 * @param {number | undefined} selected
 * @returns {Target[]}
 */
export function targetsOf(scene, actions, selected) {
  const { t, layout, game } = scene;
  const seat = game.state?.turnSeat ?? 0;
  const pieces = pieceTargets(scene, actions, seat, selected);
  const ends = destinations(scene, pieces.find(({ piece }) => piece === selected)?.choices ?? []);
  /** @type {Target[]} */
  const targets = [
    ...ends,
    ...pieces.filter(({ area }) => !ends.some((end) => distance(end.area, area) < 30)),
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
  return targets;
}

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
    const landings = selected === undefined ? choices.map((choice) => landing(scene, choice)) : [];
    const moves = choices
      .map(({ words }) => words)
      .reduce((moves, move) => t("board.or", { moves, move }));
    return {
      kind: "piece",
      area: layout.area(first.piece),
      label: plain ? t("board.move", { move: moves }) : t("board.choose", { moves }),
      action: plain ? first.action : undefined,
      choices,
      piece: id,
      marks: [...landings, ring(spot, id === selected)],
    };
  });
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

/** @param {Scene} scene @param {Choice} choice */
function landing(scene, choice) {
  const end = scene.route(choice).at(-1) ?? { x: 0, y: 0 };
  if (choice.victim) return group(end, "capture", path("casing", SIGHTS), path("stroke", SIGHTS));
  // On another piece, the dot moves aside so as not to hide its shape or its count.
  const aside = scene.layout.spots(scene.pieces).some((spot) => distance(spot, end) < 20) ? 13 : 0;
  return group({ x: end.x - aside, y: end.y + aside }, "landing", circle("", 6.5));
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
      marks: choice.victim ? [landing(scene, choice), chip] : [chip],
    };
  });
}
