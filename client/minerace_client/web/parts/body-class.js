/**
 * A class on <body> by which a page styles what lies outside it. It goes when the visitor leaves.
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {(on: boolean) => void}
 */
export function bodyClass(name, signal) {
  const { classList } = document.body;
  signal.addEventListener("abort", () => classList.remove(name));
  return (on) => signal.aborted || classList.toggle(name, on);
}
