process.env.NODE_ENV = "production";
const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { movable } = require("../ludo");
const { run, anyOf } = require("../schedule");
const { Ludo } = require("./game");

function join(port, matchID, seat, saw) {
  const socketOpts = { transports: ["websocket"], forceNew: true };
  const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
  const playerID = String(seat);
  const client = Client({ game: Ludo, numPlayers: 4, multiplayer, matchID, playerID, debug: false });
  return new Promise((joined) => {
    client.subscribe((state) => {
      if (!state) return;
      saw(seat, state._stateID);
      joined(client);
    });
    client.start();
  });
}

run(async (port, matchID, saw) => {
  const first = await join(port, matchID, 0, saw); // This creates the match.
  const others = await Promise.all([1, 2, 3].map((seat) => join(port, matchID, seat, saw)));
  const clients = [first, ...others];
  return () => {
    const { G, ctx } = first.getState();
    if (ctx.gameover) return false;
    const seat = Number(ctx.currentPlayer);
    if (G.die) clients[seat].moves.move(anyOf(movable(G, seat)).id);
    else clients[seat].moves.roll();
    return true;
  };
});
