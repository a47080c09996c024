// The Ludo board, turned so that the viewer's yard is at the bottom left.

/** @import { CoordJson, GameJson } from "dicehall/v1" */
/** @import { Layout, Piece } from "../../board/layout.js" */

import { circle, group, path, rect, STAR, text } from "../../board/shapes.js";
import { styleSheet, svg } from "../../shared/dom.js";
import { list } from "../../shared/grammar.js";
import { GOAL, quarter, square, TEAM_COLORS, TEAMS, turn, YARD } from "./squares.js";

const SIZE = 612;
const MIDDLE = { x: SIZE / 2, y: SIZE / 2 };
const IN_YARD = 0;
const SOCKET = 80;
const SHACKLE = "M-5-2V-6A5 5 0 0 1 5-6V-2";

/** Where each seat's tokens stand when 1, 2, 3 or 4 seats share a square, as x and y in turn. */
const SHARES = [
  [0, 0],
  [-9, -8, 9, 8],
  [0, -10, -10, 9, 10, 9],
  [-10, -10, 10, -10, -10, 10, 10, 10],
];

const sheet = styleSheet(`
:host {
  --frame: var(--dicehall-frame, light-dark(#d9d0bc, #0d1017));
  --square: var(--dicehall-square, light-dark(#fffdf7, #343b4e));
}
.frame { fill: var(--frame); }
.square { fill: var(--square); }
.empty .paint { fill: color-mix(in srgb, var(--seat) 38%, var(--square)); }
.inlay { fill: none; stroke: #fff4; stroke-width: 1.5; }
.socket { fill: #0003; stroke: #fff5; stroke-width: 2; }
.tray { fill: color-mix(in oklab, var(--seat) 22%, light-dark(var(--square), var(--frame)));
  stroke: #0002; stroke-width: 3; }
.empty :is(.socket, .tray, .inlay) { opacity: .35; }
.way { fill: none; stroke: #fff; stroke-width: 3.5; }
.way.home { stroke: var(--seat); }
.empty .way.home { display: none; }
.safe { fill: light-dark(#b9ae94, #8992ab); }
.turn { fill: none; stroke: #fff; stroke-width: 6; }
.left { fill: var(--frame); opacity: .65; }
.lock { fill: #fff; }
.lock circle { fill: var(--ink); opacity: .85; }
.shackle { fill: none; stroke: #fff; stroke-width: 2.5; }
.medal path { fill: var(--mark); stroke: #a87400; stroke-width: .8; }
.medal text { fill: var(--ink); font-size: 38px; }
`);

/** @param {CoordJson} coord */
const placeOf = ({ x = 0, y = 0 } = {}) => x * 16 + y;

/**
 * @param {GameJson} first The game at any version.
 * @param {number} viewer
 * @returns {Layout}
 */
export function layout(first, viewer) {
  const rules = first.rules?.ludo ?? {};
  const teams = (first.state?.ludo?.players ?? []).map((player) => player.team);
  const turned = 4 - quarter(teams[viewer]);

  /** @param {CoordJson} coord */
  const at = ({ x = 0, y = 0 }) => {
    const seen = turn({ x, y }, turned);
    return { x: seen.x * 40 - 14, y: seen.y * 40 - 14 };
  };
  /** @param {string | undefined} team */
  const yard = (team) => at(turn({ x: 3.5, y: 12.5 }, quarter(team)));
  /** @param {Piece} piece */
  const area = ({ id, seat, place }) => {
    if (place !== IN_YARD) return at({ x: place >> 4, y: place % 16 });
    const { x, y } = yard(teams[seat]);
    return { x: x + (id & 1 ? SOCKET : -SOCKET), y: y + (id & 2 ? SOCKET : -SOCKET) };
  };

  return {
    width: SIZE,
    height: SIZE,
    margin: 39,
    sheet,
    area,
    tray: (seat) => ({ ...yard(teams[seat]), width: 116, height: 108 }),

    art: () => [
      rect("frame", 0, 0, SIZE, SIZE, 20),
      ...TEAMS.map((team) => {
        const name = `${TEAM_COLORS[team]}${teams.some((used) => used === team) ? "" : " empty"}`;
        const transform = `translate(${MIDDLE.x} ${MIDDLE.y}) rotate(${(quarter(team) + turned) * 90})`;
        return svg("g", { class: name, transform }, ...corner());
      }),
      ...(rules.safeSquares ? TEAMS : []).map((team) =>
        group(at(square(team, 8)), "safe", path("", STAR)),
      ),
    ],

    signs(game, turnSeat) {
      const { outcome, ludo } = game.state ?? {};
      const players = ludo?.players ?? [];
      return players.flatMap(({ team, kills, place }, seat) => {
        const killed = kills || (rules.partners && players[seat ^ 2]?.kills);
        const won = outcome?.winnerSeats?.includes(seat);
        const left = game.seats?.[seat]?.leftReason;
        const color = TEAM_COLORS[team ?? ""];
        const locks = [rules.killToEnterHome && 51, rules.requireKillToAscend && GOAL];
        return [
          left && group(yard(team), "left", rect("", -119, -119, 238, 238, 14)),
          turnSeat === seat && group(yard(team), "turn", circle("", 83)),
          (won || place) &&
            group(
              yard(team),
              `medal ${color}`,
              path("paint", STAR, "scale(4.4)"),
              text("", place || 1),
            ),
          ...locks.map(
            (progress) =>
              progress && !killed && group(at(square(team, progress)), "lock", ...lock()),
          ),
        ].filter((sign) => sign instanceof SVGElement);
      });
    },

    dice(game) {
      const { outcome, ludo: { dice = [], players = [] } = {} } = game.state ?? {};
      return {
        rolled: dice,
        left: dice.flatMap(({ value = 0, used }) => (used ? [] : value)),
        cleared: players.flatMap(({ place }, seat) => (place || outcome ? seat : [])),
      };
    },

    pieces: (game) =>
      (game.state?.ludo?.tokens ?? []).map(({ id = 0, coord }) => ({
        id,
        seat: id >> 2,
        place: placeOf(coord),
      })),

    spots: (pieces) =>
      pieces.map((piece) => {
        const { x, y } = area(piece);
        if (piece.place === IN_YARD) return { x, y, scale: 1.3, count: 0 };
        const here = pieces.filter((other) => other.place === piece.place);
        const seats = [...new Set(here.map((other) => other.seat))].sort();
        const own = here.filter((other) => other.seat === piece.seat);
        const [dx = 0, dy = 0] =
          SHARES[seats.length - 1]?.slice(seats.indexOf(piece.seat) * 2) ?? [];
        const scale = seats.length > 1 ? 0.84 - seats.length * 0.05 : 1;
        const lift = (own.indexOf(piece) - (own.length - 1) / 2) * 3.5 * scale;
        const count = own.length > 1 && own.at(-1) === piece ? own.length : 0;
        const corner = { x: dx < 0 ? -13 : 13, y: dy > 0 ? 13 : -13 };
        return { x: x + dx, y: y + dy - lift, scale, count, corner };
      }),

    move(game, pieces, _seat, { ludoMove: move }) {
      const piece = pieces.find(({ id }) => id === (move?.tokenId ?? 0));
      if (!move?.to || !piece) return undefined;
      const killed = pieces.find(({ id }) => id === move.killedTokenId);
      const { tokens, dice } = game.state?.ludo ?? {};
      const back = killed && rules.killedToStart ? placeOf(square(teams[killed.seat])) : IN_YARD;
      const from =
        piece.place === IN_YARD ? "" : `, from step ${tokens?.[piece.id]?.progress ?? 0}`;
      return {
        piece,
        to: placeOf(move.to),
        via: (move.path ?? []).slice(0, -1).map(placeOf),
        victim: killed && { ...killed, place: back },
        die: dice?.[move.dieIndex ?? 0]?.value ?? 0,
        detail: from,
      };
    },

    describe(game, seat) {
      const tokens = game.state?.ludo?.tokens?.slice(seat * 4, seat * 4 + 4) ?? [];
      const places = tokens.map(({ progress = 0 }) => {
        if (progress === YARD) return "in the yard";
        return progress === GOAL ? "on the goal" : `on step ${progress}`;
      });
      return `tokens ${list(places)}`;
    },
  };
}

/** The bottom left team's yard and arm, about the middle of the board. */
function corner() {
  const squares = Array.from({ length: 18 }, (_, index) => {
    const [column, row] = [index % 3, Math.floor(index / 3)];
    const painted = column === 1 ? row < 5 : column === 0 && row === 4;
    return rect(painted ? "paint" : "square", column * 40 - 59, row * 40 + 61, 38, 38, 6);
  });
  const sockets = [-SOCKET, SOCKET].flatMap((x) =>
    [-SOCKET, SOCKET].map((y) => group({ x, y }, "", circle("socket", 29))),
  );
  return [
    ...squares,
    group(
      { x: -180, y: 180 },
      "yard",
      rect("paint", -119, -119, 238, 238, 14),
      rect("inlay", -112, -112, 224, 224, 10),
      ...sockets,
      circle("tray", 77),
    ),
    path("paint", "M0 1.5L57.5 59H-57.5Z"),
    path("way", "M-40 250V230M-48 238L-40 230L-32 238"),
    path("way home", "M0 290V270M-8 278L0 270L8 278"),
  ];
}

function lock() {
  return [circle("", 16), path("shackle", SHACKLE), rect("", -8, -2, 16, 12, 2)];
}
