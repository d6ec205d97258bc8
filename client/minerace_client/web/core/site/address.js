// Reading a page's address as it was meant, after a chat app or a mail client has had it.

// Every id, page name and parameter ends in a letter or a digit.
const TRAILING = /[^\p{L}\p{N}]+$/u;
// A sentence that runs on without a space, as Chinese and Japanese do.
const RUN_ON = /[。，、！？）」].*/u;

/**
 * @param {string} path Relative to the base path, as the address bar has it.
 * @param {string} search
 * @returns {string} The same address, without the punctuation around the link.
 */
export function tidyAddress(path, search) {
  const [page = "", ...rest] = path.split("/").map(decodeLeniently).map(trim).filter(Boolean);
  const tidyPath = [page.toLowerCase(), ...rest].map(encodeURIComponent).join("/");
  const query = search.replaceAll("&amp;", "&");
  // A seed is any text, and may end in whatever it likes.
  if (/[?&]seed=[^&]*$/.test(query)) return tidyPath + query;
  return tidyPath + query.replace(/=([^=&]+)$/, (_, value) => `=${trimValue(value)}`);
}

/** @param {string} text */
const trim = (text) => text.trim().replace(RUN_ON, "").replace(TRAILING, "");

/** @param {string} value */
function trimValue(value) {
  const text = decodeLeniently(value.replaceAll("+", " "));
  return TRAILING.test(text) ? encodeURIComponent(text.replace(TRAILING, "")) : value;
}

/** @param {string} text */
export function decodeLeniently(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
