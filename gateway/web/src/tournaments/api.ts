import { callApi } from "../shell/api";
import { addErrorMessages } from "../ui/errors";
import type { CommandKind, Settings, Response as TournamentResponse } from "../wire/tournament";
import { t } from "./errors.strings";

addErrorMessages(t);

export interface TournamentState extends TournamentResponse {
  /** The server's clock minus this device's. */
  clockOffsetMs: number;
}

async function requestState(method: "GET" | "POST", path: string, limit: number, body?: object) {
  const response = await callApi<TournamentResponse>(method, `/api/tournaments${path}?limit=${limit}`, {
    body,
  });
  return { ...response, clockOffsetMs: response.serverTime - Date.now() } satisfies TournamentState;
}

/** Fetches the tournament with at most `limit` items in each list. */
export const fetchTournament = (code: string, limit: number) =>
  requestState("GET", `/${encodeURIComponent(code)}`, limit);

export const createTournament = (name: string, settings: Settings) =>
  requestState("POST", "", 1, { name, settings });

/** Sends a command for one tournament. It rejects with an ApiError. */
export type CommandSender = (kind: CommandKind, body?: object) => Promise<void>;

/** Returns a CommandSender for the tournament `code` that calls `onSuccess` after each accepted command. */
export function createCommandSender(code: string, onSuccess?: (kind: CommandKind) => void): CommandSender {
  return async (kind, body) => {
    await requestState("POST", `/${code}/${kind}`, 1, body);
    onSuccess?.(kind);
  };
}
