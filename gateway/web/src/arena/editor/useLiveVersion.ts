import { useState } from "preact/hooks";
import { usePoll } from "../../dash/usePoll";
import type { AgentContext } from "../../wire/arena";
import { AGENT_REFRESH_MS, fetchAgentContext } from "../agent";

interface LiveVersion {
  version: number;
  code: string;
}

/** CodeMirror stores every line ending as a line feed. */
const normalizeNewlines = (code: string) => code.replace(/\r\n?/g, "\n");

const extractLiveVersion = ({ code }: AgentContext): LiveVersion | undefined =>
  code ? { version: code.version, code: normalizeNewlines(code.code) } : undefined;

/** Tracks the player's published version, which an agent or another tab can change at any time. */
export function useLiveVersion(initial: AgentContext) {
  const { urlId } = initial.player;
  const [live, setLive] = useState(() => extractLiveVersion(initial));
  // Responses can arrive out of order, and version numbers only increase.
  const updateLive = (next: LiveVersion | undefined) =>
    setLive((last) => (next && next.version > (last?.version ?? 0) ? next : last));
  /** Reads the live version from the server and returns its number, or 0 if there is none. */
  const refreshLive = async () => {
    const next = extractLiveVersion(await fetchAgentContext(urlId));
    updateLive(next);
    return next?.version ?? 0;
  };
  const { staleReason, error } = usePoll(urlId, AGENT_REFRESH_MS, refreshLive);
  return { live, updateLive, refreshLive, refreshError: staleReason ?? error };
}
