import { type Signal, signal } from "@preact/signals";

type StorageArea = "localStorage" | "sessionStorage";

const KEY_PREFIX = "felt.v1.";

/**
 * Returns a signal persisted in `area` under `name`. In localStorage it also receives other tabs' writes. If
 * storage is blocked, the value is kept only in memory.
 */
export function createPersistentSignal<T>(
  name: string,
  initial: T,
  area: StorageArea = "localStorage",
): Signal<T> {
  const value = signal(readStored<T>(name, area) ?? initial);
  let persisted = value.peek();
  value.subscribe((next) => {
    if (next === persisted) return;
    persisted = next;
    writeStored(name, next, area);
  });
  globalThis.addEventListener?.("storage", ({ key }) => {
    if (area !== "localStorage" || key !== KEY_PREFIX + name) return;
    persisted = readStored<T>(name) ?? initial;
    value.value = persisted;
  });
  return value;
}

/** Returns undefined if the entry is missing, null or malformed, or if storage is forbidden. */
export function readStored<T>(name: string, area: StorageArea = "localStorage"): T | undefined {
  return tryStorage(() => JSON.parse(globalThis[area].getItem(KEY_PREFIX + name) ?? "")) ?? undefined;
}

/** Returns false if storage is full or forbidden. */
export function writeStored(name: string, value: unknown, area: StorageArea = "localStorage"): boolean {
  const writeEntry = () => {
    globalThis[area].setItem(KEY_PREFIX + name, JSON.stringify(value));
    return true;
  };
  return tryStorage(writeEntry) ?? false;
}

export function removeStored(name: string): void {
  tryStorage(() => localStorage.removeItem(KEY_PREFIX + name));
}

/** Lists the names of the entries in localStorage. */
export function listStoredNames(): string[] {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(KEY_PREFIX)).map((key) => key.slice(KEY_PREFIX.length));
}

function tryStorage<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
