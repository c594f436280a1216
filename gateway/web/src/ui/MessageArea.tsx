import { signal } from "@preact/signals";
import { announcements, toastText } from "./messages";

/** The ids of the open modals, the topmost last. */
export const modals = signal<string[]>([]);

/**
 * Renders toasts and announcements. A modal makes the rest of the page inert, also for screen readers, so each
 * modal has its own MessageArea and only the topmost one renders.
 */
export function MessageArea({ modal }: { modal?: string }) {
  if (modals.value.at(-1) !== modal) return null;
  return (
    <>
      <div class="toasts" role="status">
        {toastText.value && <p>{toastText.value}</p>}
      </div>
      <div class="sr-only" aria-live="polite" id="announcements">
        {announcements.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
