// What tests/languages/test_clients.py drives. It uses the public client alone.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { createGrpcWebTransport } from "@connectrpc/connect-node";
import { createClient, DicehallError, v1 } from "dicehall-client";
import { createTransport } from "dicehall-client/node";
import * as web from "dicehall-client/web";

const { env } = process;
const read = (path: string | undefined) => (path ? readFileSync(path) : undefined);
const ca = read(env.DICEHALL_TLS_CA);
const tls = ca && { ca, cert: read(env.DICEHALL_CLIENT_CERT), key: read(env.DICEHALL_CLIENT_KEY) };
const transport = env.DICEHALL_GRPC_WEB
  ? createGrpcWebTransport({ baseUrl: `http://${env.DICEHALL_SERVER}`, httpVersion: "2" })
  : env.DICEHALL_SERVER?.startsWith("http://")
    ? web.createTransport(env.DICEHALL_SERVER)
    : createTransport(env.DICEHALL_SERVER, { tls });
const start = { case: "cursor", value: env.DICEHALL_CURSOR ?? "" } as const;
const client = createClient(transport, {
  token: env.DICEHALL_TOKEN,
  timeoutMs: env.DICEHALL_TIMEOUT ? Number(env.DICEHALL_TIMEOUT) * 1_000 : undefined,
});

async function cue() {
  console.log("ready");
  await once(process.stdin, "data");
  process.stdin.destroy();
}

const commands: Record<string, (argument: string) => Promise<void>> = {
  async play(gameId) {
    const { game } = await client.getGame({ gameId });
    await cue();
    const reply = await client.play(game, ...(game?.state?.legalActions.slice(0, 1) ?? []));
    console.log(`${reply.game?.state?.version} ${reply.replayed}`);
  },

  async join(gameId) {
    await client.getGame({ gameId });
    await cue();
    const { seat, seatToken, replayed } = await client.joinGame({ gameId });
    console.log(`${seat} ${seatToken} ${replayed}`);
  },

  async wave(gameId) {
    await client.sendSignal({ gameId, code: "wave" });
  },

  async signals(gameId) {
    for await (const { game, signal } of client.watch({ gameId, signals: true, compact: true })) {
      if (signal) console.log(`${signal.seat} ${signal.code}`);
      else console.log(`${game?.state?.version} [${game?.nextGameId}]`);
    }
  },

  async hint(gameId) {
    const { version, suggestions } = await client.suggestActions({ gameId });
    console.log(`${version} ${suggestions.length}`);
  },

  async analyze(gameId) {
    for await (const { rolls, summary } of client.analyzeGame({ gameId })) {
      console.log(`${rolls.length} ${summary.length}`);
    }
  },

  async watch(gameId) {
    const seconds = env.DICEHALL_HEARTBEAT;
    const heartbeat = seconds ? { seconds: BigInt(seconds) } : undefined;
    for await (const { events } of client.watch({ gameId, afterVersion: 0, heartbeat })) {
      for (const event of events) console.log(`${event.version}`);
      if (events.length === 0) console.log("no events");
      await setTimeout(Number(env.DICEHALL_PAUSE ?? 0) * 1_000);
    }
  },

  async presence(gameId) {
    for await (const { game, presence } of client.watch({ gameId, presence: true })) {
      console.log(`${game?.state?.version ?? "-"} ${presence ? `[${presence.onlineSeats}]` : "-"}`);
    }
  },

  async feed(count) {
    let left = Number(count);
    for await (const { notices } of client.feed({ start })) {
      for (const notice of notices.filter(({ kind }) => kind.case === "result")) {
        console.log(notice.gameId);
        if (--left === 0) return;
      }
    }
  },

  async cursor(count) {
    let left = Number(count);
    for await (const { cursor } of client.feed({ start })) {
      console.log(cursor);
      if (--left === 0) return;
    }
  },
};

const [name = "", argument = ""] = process.argv.slice(2);
const command = commands[name];
if (!command) throw new Error("usage: probe COMMAND ARGUMENT, as in tests/languages/programs.py");
try {
  await command(argument);
} catch (error) {
  if (!(error instanceof DicehallError)) throw error;
  const keys = Object.keys(error.metadata).sort();
  const pairs = keys.map((key) => `${key}=${error.metadata[key]}`);
  console.log(["error", v1.ErrorReason[error.reason], error.code, ...pairs].join(" "));
  process.exitCode = 1;
}
// Connect's gRPC-Web transport keeps Node alive while a stream's trailers are unread.
if (env.DICEHALL_GRPC_WEB) process.exit();
