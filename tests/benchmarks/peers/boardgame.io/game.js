// Every option is the one that costs the server least: no undo history, and no legal moves sent.
const { INVALID_MOVE } = require("boardgame.io/core");
const ludo = require("../ludo");

function roll({ G, ctx, random, events }) {
  if (G.die) return INVALID_MOVE;
  if (ludo.roll(G, Number(ctx.currentPlayer), random.D6())) events.endTurn();
}

function move({ G, ctx, events }, id) {
  const seat = Number(ctx.currentPlayer);
  if (!ludo.mayMove(G, seat, id)) return INVALID_MOVE;
  if (ludo.move(G, seat, id)) events.endTurn();
}

const Ludo = {
  name: "ludo",
  disableUndo: true,
  setup: ludo.setup,
  moves: { roll: { move: roll, client: false }, move: { move, client: false } },
  endIf: ({ G, ctx }) => {
    if (ludo.hasWon(G, Number(ctx.currentPlayer))) return ctx.currentPlayer;
  },
};

module.exports = { Ludo };
