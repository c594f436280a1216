import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/**
 * Binds the handlers in `keys` by lower-case `KeyboardEvent.key` while the component is mounted. They are disabled
 * during text input, and while a dialog that does not contain `owner` is open.
 */
export function useKeys(
  owner: RefObject<HTMLElement | null>,
  keys: Record<string, (() => void) | undefined>,
) {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // Only arrow keys auto-repeat; a repeated letter could submit an action on the next turn.
      const isArrow = event.key.startsWith("Arrow");
      if (event.repeat && !isArrow) return;
      const inputSelector = `select, textarea, [contenteditable], ${isArrow ? "input" : "input:is([type=text], [type=password])"}`;
      const target = event.composedPath()[0];
      if (target instanceof Element && target.matches(inputSelector)) return;
      if ([...document.querySelectorAll("dialog[open]")].some((dialog) => !dialog.contains(owner.current)))
        return;
      const handler = keys[event.key.toLowerCase()];
      if (!handler) return;
      event.preventDefault();
      handler();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}
