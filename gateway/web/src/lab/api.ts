import { usePoll } from "../dash/usePoll";
import { callApi } from "../shell/api";
import { user } from "../shell/session";
import { formatError } from "../ui/errors";
import { showToast } from "../ui/messages";
import type { BotList, PlayedHandPage } from "../wire/lab";
import { t } from "./strings";

export const LAB_BACK_LINK: [string, string] = ["/lab/", t("title")];
export const REFRESH_MS = 2000;

export const callLabApi = <T = void>(method: Parameters<typeof callApi>[0], path: string, body?: unknown) =>
  callApi<T>(method, `/api/lab/${path}`, { body });

/** Fetches up to `limit` finished hands, starting at hand `firstNumber`. */
export const fetchHands = async (matchId: string, firstNumber: number, limit: number) =>
  (
    await callLabApi<PlayedHandPage>(
      "GET",
      `matches/${matchId}/hands?cursor=${firstNumber - 1}&limit=${limit}`,
    )
  ).hands;

/** Calls `onSuccess` when `call` resolves, or shows its error in a toast. For requests made outside a Form. */
export const handleResult = (call: Promise<unknown>, onSuccess: () => void) =>
  call.then(onSuccess, (error) => showToast(formatError(error)));

/** Polls the signed-in account's bots. The list is empty for guests and anonymous users. */
export function useOwnBots() {
  const account = user.value?.guest === false ? user.value.id : "";
  return usePoll(
    account,
    REFRESH_MS,
    async (): Promise<BotList> => (account ? callLabApi("GET", "bots") : { bots: [], wsUrl: "" }),
  );
}
