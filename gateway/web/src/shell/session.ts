import { signal } from "@preact/signals";
import { showToast } from "../ui/messages";
import { ApiError, apiEvents, callApi } from "./api";
import { t } from "./strings";

export const MIN_PASSWORD_LENGTH = 8;
const SESSION_POLL_MS = 30_000;

export interface User {
  id: string;
  displayName: string;
  guest: boolean;
}

/** The signed-in user: null if anonymous, undefined until /api/me has responded. */
export const user = signal<User | null | undefined>(undefined);

/** The open account dialog, or null. Set it to "signIn" to prompt for a sign-in. */
export const accountDialog = signal<"signIn" | "signUp" | "account" | "password" | null>(null);

/**
 * Describes what the user loses if the session changes, such as a seat. While it is set, signing in to another
 * account and signing out show this text and require confirmation. Registering keeps a guest's session and requires
 * none.
 */
export const signInWarning = signal<string | undefined>(undefined);

/** `loadUser` uses these two to discard a response that overlaps a change of session by this tab. */
let sessionVersion = 0;
let pendingChangeCount = 0;

export async function loadUser(): Promise<User | null> {
  const startVersion = sessionVersion;
  const loaded = await callApi<{ user: User }>("GET", "/api/me").then(
    (response) => response.user,
    (error) => {
      if (error instanceof ApiError && error.status === 401) return null;
      throw error;
    },
  );
  const previous = user.peek();
  if (previous !== undefined && (startVersion !== sessionVersion || pendingChangeCount > 0)) return previous;
  if (previous && !loaded) {
    if (accountDialog.peek() === "account" || accountDialog.peek() === "password")
      accountDialog.value = "signIn";
    showToast(t("sessionEnded"));
  }
  if (JSON.stringify(loaded) !== JSON.stringify(previous)) user.value = loaded;
  return loaded;
}

/** Revalidates the session of a signed-in user. Network errors are ignored. */
export function recheckSession(): void {
  if (user.peek() && !document.hidden) loadUser().catch(() => {});
}

/** Keeps `user` current when the session ends in another tab, on another device or by the operator. */
export function watchSession(): void {
  apiEvents.addEventListener("unauthorized", recheckSession);
  document.addEventListener("visibilitychange", recheckSession);
  addEventListener("focus", recheckSession);
  setInterval(recheckSession, SESSION_POLL_MS);
}

async function changeSession(request: () => Promise<User | null>): Promise<void> {
  pendingChangeCount++;
  try {
    user.value = await request();
  } finally {
    pendingChangeCount--;
    sessionVersion++;
  }
}

export const authenticateUser = (
  method: "guest" | "login" | "register" | "transfer/redeem",
  body: Record<string, string>,
) => changeSession(async () => (await callApi<{ user: User }>("POST", `/api/auth/${method}`, { body })).user);

export const signOut = () => changeSession(() => callApi("POST", "/api/auth/logout").then(() => null));
