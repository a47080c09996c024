// Plays many games, with four clients in each, and keeps printing the number of moves so far.
// A game's next move is sent once all four clients have seen the last. With a pace, in moves a
// second over all games, it also waits for its place in a schedule.
process.env.NODE_ENV = "production";
const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { Ludo, movable } = require("./ludo");

const [games, port, pace] = process.argv.slice(2).map(Number);
let moves = 0;

function untilTurnMs(index) {
  const period = (1000 * games) / pace;
  return period - ((performance.now() - (1000 * index) / pace) % period);
}

function openTable(matchID, index) {
  const clients = ["0", "1", "2", "3"].map((playerID) => {
    const socketOpts = { transports: ["websocket"], forceNew: true };
    const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
    return Client({ game: Ludo, numPlayers: 4, multiplayer, matchID, playerID, debug: false });
  });
  const seen = [-1, -1, -1, -1];
  let awaited = Infinity;

  function play() {
    const { G, ctx, _stateID } = clients[0].getState();
    if (ctx.gameover) return;
    const seat = Number(ctx.currentPlayer);
    const choices = G.die ? movable(G, seat) : [];
    awaited = _stateID + 1;
    moves++;
    if (G.die) clients[seat].moves.move(choices[Math.floor(Math.random() * choices.length)].id);
    else clients[seat].moves.roll();
  }

  return new Promise((joined) => {
    clients.forEach((client, seat) => {
      client.subscribe((state) => {
        if (!state) return;
        seen[seat] = state._stateID;
        if (Math.min(...seen) === 0) joined(play);
        if (Math.min(...seen) >= awaited) {
          awaited = Infinity;
          if (pace) setTimeout(play, untilTurnMs(index));
          else setImmediate(play);
        }
      });
      client.start();
    });
  });
}

async function main() {
  const tables = [];
  for (let index = 0; index < games; index++) tables.push(await openTable(`${process.pid}-${index}`, index));
  tables.forEach((play) => play());
  setInterval(() => console.log(moves), 10);
}

main();
