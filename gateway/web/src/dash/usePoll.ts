import { useEffect, useState } from "preact/hooks";
import { formatError } from "../ui/errors";
import type { LoadResult } from "../ui/useLoad";

export interface PollResult<T> extends LoadResult<T> {
  /** The error message of the latest poll, if it failed while `data` holds an earlier result. */
  staleReason?: string;
}

interface PollOptions<T> {
  /** Receives the last result before each scheduled call. By default, it returns whether the tab is visible. */
  shouldPoll?: (last: T | undefined) => boolean;
}

/**
 * Calls `load` `intervalMs` after each response while `shouldPoll`, and immediately when the tab becomes visible.
 * After an error the previous data is retained.
 */
export function usePoll<T>(
  key: string,
  intervalMs: number,
  load: () => Promise<T>,
  { shouldPoll = () => !document.hidden }: PollOptions<T> = {},
): PollResult<T> {
  const [response, setResponse] = useState<{ key: string; data?: T; errorMessage?: string }>();
  const [reloadCount, setReloadCount] = useState(0);

  useEffect(() => {
    let isActive = true;
    let timer: ReturnType<typeof setTimeout>;
    let lastData: T | undefined;
    const runPoll = async () => {
      try {
        const data = await load();
        lastData = data;
        if (isActive) setResponse({ key, data });
      } catch (error) {
        if (isActive)
          setResponse((last) => ({ ...(last?.key === key && last), key, errorMessage: formatError(error) }));
      }
      if (isActive) schedulePoll();
    };
    const schedulePoll = () => {
      timer = setTimeout(() => (shouldPoll(lastData) ? runPoll() : schedulePoll()), intervalMs);
    };
    const reloadIfVisible = () => document.hidden || reload();
    document.addEventListener("visibilitychange", reloadIfVisible);
    void runPoll();
    return () => {
      document.removeEventListener("visibilitychange", reloadIfVisible);
      isActive = false;
      clearTimeout(timer);
    };
  }, [key, reloadCount]);

  const reload = () => setReloadCount((count) => count + 1);
  const { data, errorMessage } =
    response?.key === key ? response : { data: undefined, errorMessage: undefined };
  return data === undefined ? { error: errorMessage, reload } : { data, staleReason: errorMessage, reload };
}
