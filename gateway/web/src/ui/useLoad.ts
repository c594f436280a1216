import { useEffect, useState } from "preact/hooks";
import { formatError } from "./errors";

export interface LoadResult<T> {
  data?: T;
  error?: string;
  /** Calls `load` again. The current `data` is retained until the response arrives. */
  reload: () => void;
}

/** Calls `load` on mount and whenever `key` changes. A response for a previous `key` is discarded. */
export function useLoad<T>(key: string, load: () => Promise<T>): LoadResult<T> {
  const [response, setResponse] = useState<{ key: string; data?: T; error?: string }>();
  const [reloadCount, setReloadCount] = useState(0);

  useEffect(() => {
    let isActive = true;
    load().then(
      (data) => isActive && setResponse({ key, data }),
      (error) => isActive && setResponse({ key, error: formatError(error) }),
    );
    return () => {
      isActive = false;
    };
  }, [key, reloadCount]);

  const reload = () => {
    setResponse((last) => (last?.error === undefined ? last : undefined));
    setReloadCount((count) => count + 1);
  };
  return { ...(response?.key === key ? response : {}), reload };
}
