// The socket requires a session, so a spectator who gave no nickname is signed in as a guest with a placeholder name.
import { computed } from "@preact/signals";
import { authenticateUser, user } from "../../shell/session";
import { createPersistentSignal } from "../../ui/storage";
import { t } from "./strings";

const anonymousUserId = createPersistentSignal("anonymousSpectator", "");

/** Whether the user must enter a nickname, which creates a new guest, before taking a seat. */
export const needsNickname = computed(
  () => !user.value || (user.value.guest && user.value.id === anonymousUserId.value),
);

export async function signInAnonymously(): Promise<void> {
  await authenticateUser("guest", { displayName: t("placeholderName") });
  anonymousUserId.value = user.value?.id ?? "";
}

export const signInWithNickname = (nickname: string) =>
  authenticateUser("guest", { displayName: nickname.trim() });
