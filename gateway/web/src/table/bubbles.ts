// Chat messages displayed as speech bubbles at the seats of the live table.
import { signal } from "@preact/signals";

const BUBBLE_DURATION_MS = 5000;

/** The text of each visible bubble, by seat ID. */
export const seatBubbles = signal<Record<number, string | undefined>>({});

const timers = new Map<number, ReturnType<typeof setTimeout>>();

function setSeatBubble(seatId: number, text?: string): void {
  seatBubbles.value = { ...seatBubbles.peek(), [seatId]: text };
}

/** Displays `text` at seat `seatId` for BUBBLE_DURATION_MS, replacing that seat's previous bubble. */
export function showSeatBubble(seatId: number, text: string): void {
  clearTimeout(timers.get(seatId));
  timers.set(
    seatId,
    setTimeout(() => setSeatBubble(seatId), BUBBLE_DURATION_MS),
  );
  setSeatBubble(seatId, text);
}
