import { computed, signal } from "@preact/signals";
import { createPersistentSignal } from "../../ui/storage";
import type { ChatEntry } from "../../wire/rooms";

const MAX_ENTRIES = 200;

const lastRead = createPersistentSignal("chatLastRead", { roomId: "", id: 0 });

/** One room's chat messages, and how many of them the user has not read. */
export class Chat {
  /** The latest MAX_ENTRIES messages, oldest first. */
  readonly entries = signal<ChatEntry[]>([]);
  /** The unsent text. It outlives the dialog, which the player may close to act. */
  readonly draft = signal("");
  readonly unreadCount = computed(() => {
    const lastReadId = lastRead.value.roomId === this.roomId ? lastRead.value.id : 0;
    return this.entries.value.filter(({ id, userId }) => id > lastReadId && userId !== this.userId).length;
  });

  constructor(
    private readonly roomId: string,
    private readonly userId: string,
  ) {}

  /** Merges by `id`, because the `chat.history` after a reconnect repeats messages. */
  addEntries(added: ChatEntry[]): void {
    const entriesById = new Map([...this.entries.value, ...added].map((entry) => [entry.id, entry]));
    this.entries.value = [...entriesById.values()].sort((a, b) => a.id - b.id).slice(-MAX_ENTRIES);
  }

  markAsRead(): void {
    const id = this.entries.value.at(-1)?.id;
    if (id) lastRead.value = { roomId: this.roomId, id };
  }
}
