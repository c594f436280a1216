import type { ComponentChildren } from "preact";
import { joinClasses } from "../../ui/classes";

interface NoticeProps {
  title: string;
  text?: string;
  isBusy?: boolean;
  /** Disables the live region, for text that the hand log already announces. */
  quiet?: boolean;
  /** Action buttons. */
  children?: ComponentChildren;
}

export function Notice({ title, text, isBusy, quiet, children }: NoticeProps) {
  return (
    <>
      <div class={joinClasses("notice", quiet && "muted")} aria-live={quiet ? "off" : "polite"}>
        <strong>
          {isBusy && <span class="spinner" />} {title}
        </strong>
        {text && <p class="muted small">{text}</p>}
      </div>
      <div class="choices">{children}</div>
    </>
  );
}
