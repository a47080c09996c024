// Gets a saved game from a file's bytes, or from the service.

import { parseToken, Service, ServiceError } from "../shared/rpc.js";
import { Unreadable } from "./checks.js";
import { asSavedGame } from "./format.js";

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
  const copy = new Blob([buffer]); // It has no type, whose charset would count in `decode`.
  const text = await decode(bytes[0] === 0x1f && bytes[1] === 0x8b ? await unzip(copy) : copy);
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
    if (!value) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new Unreadable(`The file unzips to ${TOO_BIG}`);
}

/**
 * `FileReader` reads UTF-8, or the UTF-16 that a BOM announces. `blob.text()` knows only UTF-8.
 * @param {Blob} blob
 */
async function decode(blob) {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(blob);
  });
  if (reader.error) throw new Unreadable(`The file cannot be read: ${reader.error.message}`);
  const text = String(reader.result);
  // Bytes that are not text are read as U+FFFD. A name may hold one too, but then the size fits.
  const plain = new Blob([text]).size;
  const isWhole = [plain, plain + 3, 2 * text.length + 2].includes(blob.size);
  if (isWhole && !text.includes("\0")) return text;
  throw new Unreadable("The file is not text in UTF-8 or UTF-16 with a BOM. Save it as UTF-8.");
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable("The file is not JSON, or is cut short.");
  }
}
