import { useEffect, useState } from "preact/hooks";

/** Returns `location.hash`, including "#", and rerenders when it changes. */
export function useHash(): string {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const updateHash = () => setHash(location.hash);
    addEventListener("hashchange", updateHash);
    return () => removeEventListener("hashchange", updateHash);
  }, []);
  return location.hash;
}
