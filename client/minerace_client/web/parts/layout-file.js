// From a layout file's bytes to the text that the server reads. The server does the rest of the parsing.

import { Refusal } from "../core/refusal.js";
import { replayFormat } from "./replays/formats.js";

const LARGEST_FILE_BYTES = 256 * 1024;
const MBF_HEADER_BYTES = 4;
// Under this, a layout fits in a message whatever its characters are, and goes as it was typed.
const SHORT_CHARACTERS = 4000;

/** @param {string} message */
const unreadable = (message) => new Refusal("bad_request", message);

/** @param {Blob} file */
export async function readLayoutFile(file) {
  if (!file.size) throw unreadable("That file is empty.");
  const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE_BYTES).arrayBuffer());
  // MBF has no signature, but its header gives its length.
  if (bytes.length === MBF_HEADER_BYTES + 2 * (bytes[2] * 256 + bytes[3])) return mbfAsText(bytes);
  const format = replayFormat(bytes);
  if (format) throw new Refusal("bad_request", `That file is a replay (${format}), not a layout.`, "replay");
  if (file.size > LARGEST_FILE_BYTES) throw unreadable("That file is too big to be a layout.");
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if ([...text].some((character) => character < "\t"))
    throw unreadable("That file is neither text nor a whole MBF.");
  return text;
}

/**
 * Drop what stands between cells, with which a large layout would not fit in a message.
 * @param {string} text
 */
export function compactLayout(text) {
  return text.length < SHORT_CHARACTERS ? text : text.replace(/[^\S\r\n]|[,;|"']/g, "");
}

/**
 * By the byte order mark, or else by where the zero half of an ASCII character falls.
 * @param {Uint8Array} bytes
 */
function encodingOf([first, second]) {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

/** @param {Uint8Array} bytes */
function mbfAsText(bytes) {
  const [width, height] = bytes;
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  for (let at = MBF_HEADER_BYTES; at < bytes.length; at += 2) {
    const [x, y] = bytes.subarray(at);
    const place = `column ${x + 1}, row ${y + 1}`;
    if (x >= width || y >= height)
      throw unreadable(`That MBF file has a mine at ${place}, outside its ${width}×${height} board.`);
    if (rows[y][x] === "*") throw unreadable(`That MBF file has two mines at ${place}.`);
    rows[y][x] = "*";
  }
  return rows.map((row) => row.join("")).join("\n");
}
