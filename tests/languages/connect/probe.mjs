// Calls the HTTP port with connect-web. test_connect_clients.py says what it prints.
import { codeToString } from "@connectrpc/connect/protocol-connect";
import { createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { v1 } from "dicehall-client";

const [baseUrl, gameId] = process.argv.slice(1);
const refusal = (error) => `${codeToString(error.code)}:${error.metadata.get("dicehall-reason")}`;

for (const createTransport of [createConnectTransport, createGrpcWebTransport]) {
  const client = createClient(v1.GameService, createTransport({ baseUrl }));
  const get = async (gameId) => (await client.getGame({ gameId })).game.id;
  const watch = async (gameId) => {
    let watched;
    for await (const update of client.watchGame({ gameId })) watched = update.game.id;
    return watched;
  };
  console.log(
    await get(gameId),
    await watch(gameId),
    await get("nowhere").catch(refusal),
    await watch("nowhere").catch(refusal),
  );
}
