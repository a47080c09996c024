// Every option is the one that costs the server least. Above all, a patch is sent after each move,
// and no timer looks for changes twenty times a second.
process.env.NODE_ENV = "production";
const { Room, Server } = require("@colyseus/core");
const { schema } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const ludo = require("../ludo");

const Player = schema({ team: "string", kills: "uint8" });
const Token = schema({
  id: "uint8",
  team: "string",
  progress: "int8",
  column: "uint8",
  row: "uint8",
  active: "boolean",
  ascend: "boolean",
});
const State = schema({
  players: [Player],
  tokens: [Token],
  die: "uint8",
  turn: "uint8",
  version: "uint32",
  ended: "boolean",
});

class LudoRoom extends Room {
  maxClients = 4;

  onCreate() {
    const { players, tokens, die } = ludo.setup();
    const state = Object.assign(new State(), { die, turn: 0, version: 0, ended: false });
    state.players.push(...players.map((player) => Object.assign(new Player(), player)));
    state.tokens.push(...tokens.map((token) => Object.assign(new Token(), token)));
    this.state = state;
    this.patchRate = 0;
    this.onMessage("roll", (client) => {
      if (!this.isOnTurn(client) || state.die) return;
      this.played(ludo.roll(state, state.turn, 1 + Math.floor(Math.random() * 6)));
    });
    this.onMessage("move", (client, id) => {
      if (!this.isOnTurn(client) || !ludo.mayMove(state, state.turn, id)) return;
      this.played(ludo.move(state, state.turn, id));
    });
  }

  onJoin(client) {
    client.userData = { seat: this.clients.length - 1 };
  }

  isOnTurn(client) {
    return !this.state.ended && client.userData.seat === this.state.turn;
  }

  played(endsTurn) {
    const { state } = this;
    state.ended = ludo.hasWon(state, state.turn);
    if (endsTurn) state.turn = (state.turn + 1) % 4;
    state.version++;
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("ludo", LudoRoom);
server.listen(Number(process.argv[2]), "127.0.0.1").then(() => console.log("ready"));
