/**
 * Keep the CSS property `--height` at the height of an element's content. Older browsers have no `cqh`.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function measureHeight(element, signal) {
  const observer = new ResizeObserver(([{ contentRect }]) =>
    element.style.setProperty("--height", `${contentRect.height}px`),
  );
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
