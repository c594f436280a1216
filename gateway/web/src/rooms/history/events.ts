import { callApi } from "../../shell/api";
import type { HandEventPage } from "../../wire/hands";

/** Fetches all pages of events of the finished hand at `path`. */
export async function fetchAllEvents(
  path: string,
  bearer?: string,
  cursor = "0",
): Promise<HandEventPage["events"]> {
  const { events, nextCursor } = await callApi<HandEventPage>(
    "GET",
    `${path}/events?limit=1000&cursor=${cursor}`,
    { bearer },
  );
  return nextCursor ? [...events, ...(await fetchAllEvents(path, bearer, nextCursor))] : events;
}
