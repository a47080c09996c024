// Gets a saved game from a file's bytes, or from the service.

import { parseToken, Service, ServiceError } from "../shared/rpc.js";
import { asSavedGame, Unreadable } from "./format.js";

const MAX_BYTES = 32 * 2 ** 20;
const TOO_BIG = "more than 32 MiB, which no saved game is.";
const EXPORT_TIMEOUT_MS = 60_000;

/** @type {Record<string, string>} */
const REFUSALS = {
  BAD_CREDENTIALS: "This link does not work. It was replaced or miscopied, or its game is gone.",
  GAME_NOT_FOUND: "This game is no longer kept.",
};

/** @param {Blob} blob */
export async function readFile(blob) {
  if (blob.size > MAX_BYTES) throw new Unreadable(`The file is ${TOO_BIG}`);
  const buffer = await blob.arrayBuffer().catch(() => {
    throw new Unreadable("The file cannot be read. It may be a folder, or have been moved.");
  });
  const bytes = new Uint8Array(buffer);
  const text = decode(bytes[0] === 0x1f && bytes[1] === 0x8b ? await unzip(blob) : bytes);
  if (!text.trim()) throw new Unreadable("The file is empty.");
  return asSavedGame(parse(text));
}

/**
 * @param {string} address
 * @param {string} token
 */
export async function fetchFile(address, token) {
  const gameId = parseToken(token)?.gameId;
  if (!gameId) throw new Unreadable("This link is incomplete. Copy all of it, and try again.");
  const { content = "" } = await new Service(address, token)
    .call("ExportGame", { gameId }, AbortSignal.timeout(EXPORT_TIMEOUT_MS))
    .catch((error) => {
      const known = error instanceof ServiceError && REFUSALS[error.reason];
      throw new Unreadable(known || `The service did not send the game: ${error.message}`);
    });
  const characters = atob(content);
  const bytes = new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
  return readFile(new Blob([bytes]));
}

/**
 * Stops at the limit, since a small file can unzip to gigabytes.
 * @param {Blob} blob
 */
async function unzip(blob) {
  const reader = blob.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const { value } = await reader.read().catch(() => {
      throw new Unreadable("The file’s gzip data is damaged or cut short.");
    });
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new Unreadable(`The file unzips to ${TOO_BIG}`);
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  try {
    const text = decodeUnicode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    // It gets the same message as other binary data.
  }
  throw new Unreadable("The file is not text in UTF-8, -16 or -32, or is cut short.");
}

/**
 * JSON starts with an ASCII character, so even without a BOM its first bytes show the encoding.
 * @param {Uint8Array} bytes
 */
function decodeUnicode(bytes) {
  const [first, second, third, fourth] = bytes;
  if (first === 0 && second === 0) return decodeUtf32(bytes, false);
  if (third === 0 && fourth === 0) return decodeUtf32(bytes, true);
  let encoding = "utf-8";
  if (first === 0xfe || first === 0) encoding = "utf-16be";
  else if (first === 0xff || second === 0) encoding = "utf-16le";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

/**
 * `TextDecoder` lacks this encoding, which an import takes.
 * @param {Uint8Array} bytes
 * @param {boolean} littleEndian
 */
function decodeUtf32(bytes, littleEndian) {
  const view = new DataView(bytes.buffer);
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) {
    text += String.fromCodePoint(view.getUint32(at, littleEndian));
  }
  return text.replace(/^\ufeff/, "");
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable("The file is not JSON, or is cut short.");
  }
}
