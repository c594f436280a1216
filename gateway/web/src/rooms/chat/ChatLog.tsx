import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { locale } from "../../i18n/locale";
import type { ChatEntry } from "../../wire/rooms";
import type { Room } from "../room";
import { t } from "./strings";

/** Within this distance of the end, the log scrolls to each new message. */
const AUTO_SCROLL_THRESHOLD_PX = 40;

const timeFormat = new Intl.DateTimeFormat(locale, { timeStyle: "short" });

interface ChatLogProps {
  room: Room;
  renderAction?: (entry: ChatEntry) => ComponentChildren;
}

export function ChatLog({ room, renderAction }: ChatLogProps) {
  const entries = room.chat.entries.value;
  const container = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    room.chat.markAsRead();
    const scrollToEnd = () => container.current?.scrollTo(0, container.current.scrollHeight);
    if (!isAtEnd.current && entries.at(-1)?.userId !== room.userId) return;
    // At the first render the enclosing dialog is not open yet, and has no height.
    const frameId = requestAnimationFrame(scrollToEnd);
    return () => cancelAnimationFrame(frameId);
  }, [entries]);

  return (
    <div
      ref={container}
      class="chat-log"
      role="log"
      aria-label={t("messages")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll the log
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < AUTO_SCROLL_THRESHOLD_PX;
      }}
    >
      {entries.length === 0 && <p class="muted">{t("noMessages")}</p>}
      {entries.map((entry) => (
        <div key={entry.id} class="chat-entry">
          <div class="chat-author">
            <bdi class="clip">{entry.displayName}</bdi>
            <time class="muted">{timeFormat.format(entry.sentAt)}</time>
            {renderAction?.(entry)}
          </div>
          <p dir="auto">{entry.text}</p>
        </div>
      ))}
    </div>
  );
}
