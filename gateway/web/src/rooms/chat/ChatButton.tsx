import { Button } from "../../ui/Button";
import { createDialogOpener } from "../dialogs/open";
import type { Room } from "../room";
import { t } from "../screens/strings";
import "./chat.css";

const MAX_BADGE_COUNT = 9;

export function ChatButton({ room }: { room: Room }) {
  if (!room.snapshot.value.settings.chat) return null;
  const count = room.chat.unreadCount.value;
  const label = t("chatButton", { count });
  return (
    <Button
      tone="quiet"
      class="square chat-button"
      aria-label={label}
      title={label}
      data-unread={count > MAX_BADGE_COUNT ? `${MAX_BADGE_COUNT}+` : count || undefined}
      onClick={createDialogOpener("chat")}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d="M4 5h16v11h-9l-4 4v-4H4z" />
      </svg>
    </Button>
  );
}
