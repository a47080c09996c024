// From what a transport throws to a DicehallError, and which of those are worth another try.

import { isMessage } from "@bufbuild/protobuf";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";
import { DicehallError } from "./error.js";
import { CallErrorSchema, ErrorReason, ErrorReasonSchema } from "./v1/index.js";

// What is said, with no reason, when a replica is absent, hangs, stops or dies in mid-call.
// The last three are Connect's words for a reset connection and for half a message.
const CUT_OFF = new Set([
  Code.Canceled,
  Code.DeadlineExceeded,
  Code.Internal,
  Code.Unavailable,
  Code.Unknown,
  Code.Aborted,
  Code.DataLoss,
  Code.InvalidArgument,
]);

/** A failure with no reason, which therefore came from the transport or a proxy. */
export class Foreign extends DicehallError {}

export class Unanswered extends Foreign {
  constructor(why: string, code: Code, cause?: unknown) {
    super(`No answer from a Dicehall service: ${why}`, { code, cause });
  }
}

export function isTransient(error: DicehallError): boolean {
  return (
    error instanceof Unanswered ||
    error.reason === ErrorReason.OVERLOADED ||
    error.code === Code.Unavailable
  );
}

/** `signal` is the caller's own: once that has aborted, nothing else is to blame. */
export function toDicehallError(thrown: unknown, signal: AbortSignal | undefined): DicehallError {
  if (signal?.aborted) {
    const cause = signal.reason;
    return cause?.name === "TimeoutError"
      ? new DicehallError("The caller's deadline passed", { code: Code.DeadlineExceeded, cause })
      : new DicehallError("The caller cancelled the call", { code: Code.Canceled, cause });
  }
  if (thrown instanceof DicehallError) return thrown;

  const cause = ConnectError.from(thrown);
  const { code, rawMessage } = cause;
  const info = isMessage(cause.cause, CallErrorSchema) ? cause.cause : errorInfo(cause);
  const name = info?.reason ?? cause.metadata.get("dicehall-reason");
  if (!name && CUT_OFF.has(code)) return new Unanswered(rawMessage, code, cause);
  if (!name) return new Foreign(rawMessage, { code, cause });
  const reason = ErrorReasonSchema.values.find((value) => value.localName === name)?.number;
  return new DicehallError(rawMessage, { reason, code, metadata: info?.metadata, cause });
}

/** Reads google.rpc.ErrorInfo by field number, as protobuf-es has no stubs for it. */
function errorInfo(error: ConnectError) {
  for (const detail of error.details) {
    if (!("type" in detail) || detail.type !== "google.rpc.ErrorInfo") continue;
    try {
      if (text(detail.value, 2) !== "dicehall") continue;
      const entries = field(detail.value, 3).map((entry) => [text(entry, 1), text(entry, 2)]);
      return { reason: text(detail.value, 1), metadata: Object.fromEntries(entries) };
    } catch {
      // The plain trailer may still have the reason.
    }
  }
  return undefined;
}

function text(message: Uint8Array, number: number): string {
  return new TextDecoder().decode(field(message, number).at(-1));
}

function field(message: Uint8Array, number: number): Uint8Array[] {
  const values = [];
  for (const reader = new BinaryReader(message); reader.pos < reader.len; ) {
    const [found, type] = reader.tag();
    if (found === number && type === WireType.LengthDelimited) values.push(reader.bytes());
    else reader.skip(type, found);
  }
  return values;
}
