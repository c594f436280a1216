import { useEffect, useState } from "preact/hooks";

/** Returns `Date.now()`, and rerenders every `intervalMs`. */
export function useNow(intervalMs: number): number {
  const [, setTickCount] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTickCount((count) => count + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return Date.now();
}
