import { callApi } from "../shell/api";
import type { AgentContext } from "../wire/arena";

/** The polling interval of pages whose data an agent can change. */
export const AGENT_REFRESH_MS = 5000;

export const fetchAgentContext = (urlId: string) =>
  callApi<AgentContext>("GET", `/api/agent/player?player=${urlId}`);

/**
 * Calls an agent endpoint as the player's owner. With `wait=true` the cooldown delays a job instead of rejecting
 * it.
 */
export const callAgentApi = <T>(
  urlId: string,
  job: "simulate" | "evaluate" | "challenge" | "code",
  body: unknown,
) => callApi<T>("POST", `/api/agent/player/${job}?player=${urlId}&wait=true`, { body });
