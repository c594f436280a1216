import { effect } from "@preact/signals";

/** Resolves when `predicate`, which reads signals, first returns true. */
export function waitUntil(predicate: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const dispose = effect(() => {
      if (!predicate()) return;
      queueMicrotask(() => dispose());
      resolve();
    });
  });
}
