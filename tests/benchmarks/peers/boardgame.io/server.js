// The arguments are a PostgreSQL URL, unless the games are kept in memory, and the port.
process.env.NODE_ENV = "production";
const { Server } = require("boardgame.io/server");
const { Ludo } = require("./game");

const [port, url] = process.argv.slice(2).reverse();
const db = url && new (require("bgio-postgres").PostgresStore)(url, { logging: false });
const server = Server({ games: [Ludo], origins: false, db });
const listen = server.app.server.listen.bind(server.app.server);
server.app.server.listen = (port, done) => listen(port, "127.0.0.1", done);
server.run(Number(port), () => console.log("ready"));
