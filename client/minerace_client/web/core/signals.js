/**
 * A signal that aborts as soon as one of these does. `AbortSignal.any` is too new: see docs/browsers.md.
 * @param {...AbortSignal} signals
 */
export function anySignal(...signals) {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) any.abort();
    else if (!any.signal.aborted) signal.addEventListener("abort", () => any.abort(), { signal: any.signal });
  }
  return any.signal;
}
