import { useEffect, useState } from "preact/hooks";
import { Button } from "./Button";
import { showToast } from "./messages";
import { t } from "./strings";

/** Copies `text` with `execCommand`: the Clipboard API requires a secure context, and home games use plain HTTP. */
function copyText(text: string, anchor: HTMLElement): boolean {
  const textarea = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  textarea.className = "sr-only";
  // Inserted next to `anchor`, because elements outside an open modal are inert and cannot be selected.
  anchor.after(textarea);
  textarea.select();
  const copied = document.execCommand("copy");
  textarea.remove();
  anchor.focus();
  return copied;
}

export function CopyButton({ text, label, primary }: { text: string; label: string; primary?: boolean }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <Button
      tone={primary ? "primary" : undefined}
      icon={copied ? "check" : "copy"}
      aria-live="polite"
      onClick={(event) => {
        if (copyText(text, event.currentTarget)) setCopied(true);
        else showToast(t("copyFailed"));
      }}
    >
      {copied ? t("copied") : label}
    </Button>
  );
}
