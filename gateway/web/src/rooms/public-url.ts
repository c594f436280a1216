import { buildSharedUrl } from "../tournaments/links";
import { session } from "./client";

/** Returns this page's URL for other devices. `suffix` is a query or a fragment. */
export const buildPublicUrl = (suffix: string) =>
  buildSharedUrl(`/texas-holdem/${suffix}`, session.value?.publicUrl);
