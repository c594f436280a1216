import { addErrorMessages, type ErrorDetails, ServerError } from "../ui/errors";
import { t } from "./errors.strings";

addErrorMessages(t);

/** An HTTP error response, or a network error if `status` is 0. */
export class ApiError extends ServerError {
  constructor(
    readonly status: number,
    readonly body?: Partial<ErrorDetails> & { line?: number },
  ) {
    // A body without a code is not Felt's: a reverse proxy returns its own error page when the server is down.
    super(`HTTP status ${status}`, { ...body, code: body?.code ?? "unreachable" });
  }
}

/** Dispatches "unauthorized" when a request that relies on the session cookie gets 401. */
export const apiEvents = new EventTarget();

/** Like `fetch`, but throws an ApiError on a network error or an error status. */
export async function fetchOrThrow(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(throwNetworkError);
  if (response.ok) return response;
  throw new ApiError(response.status, await response.json().catch(() => undefined));
}

export function throwNetworkError(): never {
  throw new ApiError(0);
}

/** Calls the JSON API. On failure it throws an ApiError. */
export async function callApi<T = void>(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  path: string,
  options: { body?: unknown; bearer?: string } = {},
): Promise<T> {
  const headers = new Headers();
  if (options.body !== undefined) headers.set("Content-Type", "application/json");
  if (options.bearer) headers.set("Authorization", `Bearer ${options.bearer}`);

  const response = await fetchOrThrow(path, { method, headers, body: JSON.stringify(options.body) }).catch(
    (error: ApiError) => {
      if (error.status === 401 && !options.bearer && path !== "/api/me")
        apiEvents.dispatchEvent(new Event("unauthorized"));
      throw error;
    },
  );
  return response.status === 204 ? (undefined as T) : response.json().catch(throwNetworkError);
}
