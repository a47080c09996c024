process.env.NODE_ENV = "production";
const { Client } = require("colyseus.js");
const { movable } = require("../ludo");
const { run, anyOf } = require("../schedule");

run(async (port, _, saw) => {
  const client = new Client(`ws://127.0.0.1:${port}`);
  const rooms = [];
  for (const seat of [0, 1, 2, 3]) {
    const room = await (seat ? client.joinById(rooms[0].roomId) : client.create("ludo"));
    room.onStateChange((state) => saw(seat, state.version));
    room.onLeave((code) => {
      throw new Error(`a player was cut off, with code ${code}`);
    });
    rooms.push(room);
  }
  return () => {
    const { state } = rooms[0];
    if (state.ended) return false;
    if (state.die) rooms[state.turn].send("move", anyOf(movable(state, state.turn)).id);
    else rooms[state.turn].send("roll");
    return true;
  };
});
