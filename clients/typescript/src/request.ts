// Gives a request what makes it safe to repeat.

import {
  create,
  type DescMessage,
  fromBinary,
  isMessage,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import {
  isReflectList,
  isReflectMessage,
  type ReflectMessage,
  reflect,
} from "@bufbuild/protobuf/reflect";
import { Code } from "@connectrpc/connect";
import { DicehallError } from "./error.js";
import { ErrorReason, RollSchema } from "./v1/index.js";

/** A deep copy. It goes through bytes, so a value that cannot be sent fails here, with no retry. */
export function copy<D extends DescMessage>(schema: D, init: MessageInitShape<D>): MessageShape<D> {
  try {
    return fromBinary(schema, toBinary(schema, create(schema, init)));
  } catch (cause) {
    const reason = ErrorReason.INVALID_REQUEST;
    const message = `${schema.name}: ${cause instanceof Error ? cause.message : cause}`;
    throw new DicehallError(message, { reason, code: Code.InvalidArgument, cause });
  }
}

/** A copy with its request id and its rolls' entropy filled in. A read's id is empty. */
export function prepare<D extends DescMessage>(schema: D, init: MessageInitShape<D>) {
  const request = copy(schema, init);
  const fields = reflect(schema, request);
  const id = schema.fields.find((field) => field.name === "request_id");
  if (id && !fields.isSet(id)) fields.set(id, random128Bits());
  fillEntropy(fields);
  return { request, requestId: id ? String(fields.get(id)) : "" };
}

function fillEntropy(parent: ReflectMessage): void {
  const { message } = parent;
  if (isMessage(message, RollSchema) && message.dice.length === 0) {
    message.entropy ||= random128Bits();
  }
  for (const field of parent.fields.filter((each) => parent.isSet(each))) {
    const value = parent.get(field);
    for (const child of isReflectList(value) ? value : [value]) {
      if (isReflectMessage(child)) fillEntropy(child);
    }
  }
}

// Not randomUUID, which a page served over plain HTTP lacks.
function random128Bits(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
