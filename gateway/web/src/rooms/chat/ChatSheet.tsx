import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { formatError } from "../../ui/errors";
import { isolateBidi } from "../../ui/format";
import { type ChatEntry, MaxChatLength } from "../../wire/rooms";
import { closeDialog } from "../dialogs/open";
import { RequestError } from "../net/messages";
import type { Room } from "../room";
import { ChatLog } from "./ChatLog";
import { t } from "./strings";

const REACTIONS = ["👍", "👏", "😂", "😮", "😭", "🔥"];

export function ChatSheet({ room }: { room: Room }) {
  const { settings, seats, muted = [] } = room.snapshot.value;
  const isHost = room.isHost.value;
  const isMuted = (userId: string) => muted.some((user) => user.userId === userId);
  const setMuted = (userId: string, enabled: boolean) => room.sendCommand("chat.mute", { userId, enabled });

  const renderMuteButton = ({ userId, displayName }: ChatEntry) =>
    userId !== room.userId &&
    !isMuted(userId) &&
    seats.some((seat) => seat.userId === userId) && (
      <button
        type="button"
        class="muted"
        aria-label={t("muteLabel", { name: displayName })}
        onClick={() => setMuted(userId, true)}
      >
        {t("mute")}
      </button>
    );

  const restriction = !settings.chat
    ? t("chatOff")
    : room.isSpectator.value
      ? t("readOnly")
      : isMuted(room.userId) && t("muted");
  return (
    <>
      <ChatLog room={room} renderAction={isHost ? renderMuteButton : undefined} />
      {isHost && muted.length > 0 && (
        <div class="row">
          {muted.map(({ userId, displayName }) => (
            <Button key={userId} small onClick={() => setMuted(userId, false)}>
              {t("unmute", { name: isolateBidi(displayName) })}
            </Button>
          ))}
        </div>
      )}
      {restriction ? <p class="muted">{restriction}</p> : <ChatForm room={room} />}
    </>
  );
}

function ChatForm({ room }: { room: Room }) {
  const { draft } = room.chat;
  const [errorMessage, setErrorMessage] = useState("");

  /** Returns whether the server accepted `text`. */
  async function sendText(text: string): Promise<boolean> {
    setErrorMessage("");
    try {
      await room.sendRequest("chat.send", { text });
      return true;
    } catch (error) {
      const isRateLimited = error instanceof RequestError && error.code === "RATE_LIMITED";
      setErrorMessage(
        isRateLimited
          ? t("rateLimited", { seconds: Math.ceil(error.retryAfterMs / 1000) })
          : formatError(error),
      );
      return false;
    }
  }

  async function submitDraft(event: Event) {
    event.preventDefault();
    const text = draft.value.trim();
    if (!text) return;
    draft.value = "";
    if (!(await sendText(text))) draft.value = `${text} ${draft.value}`.trim();
  }

  return (
    <form class="stack tight" onSubmit={submitDraft}>
      <fieldset class="reactions" aria-label={t("reactions")}>
        {REACTIONS.map((reaction) => (
          <Button key={reaction} onClick={async () => (await sendText(reaction)) && closeDialog()}>
            {reaction}
          </Button>
        ))}
      </fieldset>
      <div class="chat-input">
        <input
          class="input"
          aria-label={t("message")}
          placeholder={t("message")}
          autocomplete="off"
          enterKeyHint="send"
          dir="auto"
          maxLength={MaxChatLength}
          value={draft.value}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
        />
        <Button type="submit" tone="primary">
          {t("send")}
        </Button>
      </div>
      {errorMessage && (
        <p class="bad small" role="alert">
          {errorMessage}
        </p>
      )}
    </form>
  );
}
