// An HTTP/2 proxy that misbehaves on request, and also translates gRPC-Web. See proxy.py.

import { appendFileSync } from "node:fs";
import * as http2 from "node:http2";
import { createInterface } from "node:readline";

const [address, log] = process.argv.slice(2);
const ignore = () => {};
const upstream = http2.connect(`http://${address}`).on("error", ignore);
const open = new Map(); // From a client's stream to the service's.
let answers = [];
let answered = new WeakMap(); // How many of `answers` each connection has had.

function forward(stream, headers) {
  const type = headers["content-type"];
  const web = type.includes("grpc-web");
  const call = upstream.request({ ...headers, "content-type": "application/grpc", te: "trailers" });
  open.set(stream, call);
  stream.pipe(call.on("error", ignore));
  stream.on("close", () => {
    open.delete(stream);
    call.close(http2.constants.NGHTTP2_CANCEL);
  });
  let trailers = {};
  call.on("trailers", (received) => (trailers = received));
  call.on("response", (reply) => {
    if (stream.closed) return;
    const endStream = "grpc-status" in reply;
    stream.respond({ ...reply, "content-type": type }, { endStream, waitForTrailers: !web });
    if (endStream) return;
    stream.on("wantTrailers", () => stream.sendTrailers(trailers));
    call.pipe(stream, { end: false });
    call.on("end", () => stream.end(web ? trailerFrame(trailers) : undefined));
  });
}

function trailerFrame(trailers) {
  const lines = Object.entries(trailers).map(([name, value]) => `${name}: ${value}\r\n`);
  const frame = Buffer.concat([Buffer.of(0x80, 0, 0, 0, 0), Buffer.from(lines.join(""))]);
  frame.writeUInt32BE(frame.length - 5, 1);
  return frame;
}

/** A number below 100 is a gRPC status code, and any other is an HTTP status. */
function refuse(stream, headers, status) {
  if (status < 100) {
    const reply = { "content-type": headers["content-type"], "grpc-status": status };
    stream.respond(reply, { endStream: true });
  } else {
    stream.respond({ ":status": status, "content-type": "text/html" });
    stream.end("<html><body>Back soon</body></html>");
  }
  stream.resume();
}

const server = http2.createServer().on("stream", (stream, headers) => {
  stream.on("error", ignore);
  const count = answered.get(stream.session) ?? 0;
  answered.set(stream.session, count + 1);
  appendFileSync(log, `${answers[count] ?? "forwarded"}\n`);
  if (count < answers.length) refuse(stream, headers, answers[count]);
  else forward(stream, headers);
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));

for await (const line of createInterface(process.stdin)) {
  const [command, ...statuses] = line.split(" ");
  answers = statuses.map(Number);
  answered = new WeakMap();
  for (const [stream, call] of open) {
    call.unpipe(stream);
    if (command === "refuse") stream.destroy(new Error("restarting"));
  }
  console.log("done");
}
process.exit();
