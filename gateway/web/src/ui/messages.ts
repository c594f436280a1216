// Transient messages: visible toasts, and announcements for screen readers.
import { signal } from "@preact/signals";

const TOAST_MS = 5000;
const MAX_ANNOUNCEMENTS = 8;

export const toastText = signal("");
export const announcements = signal<{ id: number; text: string }[]>([]);

let toastTimer: ReturnType<typeof setTimeout> | undefined;
let lastId = 0;

export function showToast(text: string): void {
  toastText.value = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    toastText.value = "";
  }, TOAST_MS);
}

/** Appends `text` to the polite ARIA live region. */
export function announceText(text: string): void {
  announcements.value = [...announcements.peek(), { id: ++lastId, text }].slice(-MAX_ANNOUNCEMENTS);
}
