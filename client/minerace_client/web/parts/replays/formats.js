// Tells a replay from a layout by its bytes. The server has the same signatures, and does all the reading.

// Room for the mines of the largest board, which come before an AVF's bracket.
const HEAD_BYTES = 32 * 1024;

/* eslint-disable no-control-regex */
const SIGNATURES = Object.entries({
  RAWVF: /^(\xef\xbb\xbf)?RawVF_Version/,
  RMV: /^\*rmv\0/,
  MVF: /^\x11M/,
  AVF: /^.{5}[\x03-\x06].*?\[[0-3]\|(W\d+H\d+M\d+\|)?\d+\.\d+\.\d+/s,
  EVF: /^[\0-\x04].[\0\x20\x40\x60\x80\xa0\xc0\xe0][^\0]{2}.{8,80}?[ -~]{5}/s,
});
/* eslint-enable no-control-regex */

/**
 * The name of a replay's format, or undefined for any other file.
 * @param {Uint8Array} bytes
 */
export function replayFormat(bytes) {
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}
