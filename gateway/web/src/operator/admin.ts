import { ApiError, callApi, fetchOrThrow, throwNetworkError } from "../shell/api";
import { addErrorMessages } from "../ui/errors";
import { createPersistentSignal } from "../ui/storage";
import { t } from "./strings";

addErrorMessages(t);

export const REFRESH_MS = 2000;
export const METRICS_PATH = "/api/operator/metrics";

/** The admin token, stored in sessionStorage. */
export const adminToken = createPersistentSignal("operator.token", "", "sessionStorage");

/** Clears the token after status 401, so that polling does not exhaust the rate limit on failed attempts. */
function handleAdminError(error: unknown): never {
  if (!(error instanceof ApiError && error.status === 401)) throw error;
  adminToken.value = "";
  throw new Error(t("wrongToken"));
}

export const callAdminApi = <T>(method: "GET" | "POST", path: string, body?: unknown) =>
  callApi<T>(method, path, { body, bearer: adminToken.value }).catch(handleAdminError);

/** Fetches `path` as text. */
export async function fetchAdminText(path: string, bearer = adminToken.value): Promise<string> {
  const response = await fetchOrThrow(path, { headers: { Authorization: `Bearer ${bearer}` } }).catch(
    handleAdminError,
  );
  return response.text().catch(throwNetworkError);
}
