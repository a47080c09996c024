// Gets a saved game from a file's bytes, or from the service.

import { Service } from "../shared/rpc.js";
import { timeoutSignal } from "../shared/signals.js";
import { asSavedGame } from "./format.js";
import { refusal, Unreadable } from "./problem.js";

const MAX_BYTES = 32 * 2 ** 20;
const EXPORT_TIMEOUT_MS = 60_000;

/** @param {Blob} blob */
export async function readFile(blob) {
  if (blob.size > MAX_BYTES) throw new Unreadable("file.tooBig");
  const buffer = await blob.arrayBuffer().catch(() => {
    throw new Unreadable("file.missing");
  });
  const bytes = new Uint8Array(buffer);
  const copy = new Blob([buffer]); // It has no type, whose charset would count in `decode`.
  const text = await decode(bytes[0] === 0x1f && bytes[1] === 0x8b ? await unzip(copy) : copy);
  if (!text.trim()) throw new Unreadable("file.empty");
  return asSavedGame(parse(text));
}

/**
 * @param {string} address
 * @param {string} token A token or a key.
 * @param {string} gameId
 */
export async function fetchFile(address, token, gameId) {
  const { content = "" } = await new Service(address, token)
    .call("ExportGame", { gameId }, timeoutSignal(EXPORT_TIMEOUT_MS))
    .catch((error) => {
      throw refusal(error, "link.failed");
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
  const Unzipper = globalThis.DecompressionStream; /* optional */
  if (!Unzipper) throw new Unreadable("file.noGzip");
  const reader = blob.stream().pipeThrough(new Unzipper("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const { value } = await reader.read().catch(() => {
      throw new Unreadable("file.badGzip");
    });
    if (!value) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new Unreadable("file.unzipsTooBig");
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
  if (reader.error) throw new Unreadable("file.unreadable", { detail: reader.error.message });
  const text = String(reader.result);
  // Bytes that are not text are read as U+FFFD. A name may hold one too, but then the size fits.
  const plain = new Blob([text]).size;
  const isWhole = [plain, plain + 3, 2 * text.length + 2].includes(blob.size);
  if (isWhole && !text.includes("\0")) return text;
  throw new Unreadable("file.notText");
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable("file.notJson");
  }
}
