import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { isRepeatedClick } from "../ui/Dialog";
import { formatError } from "../ui/errors";
import { showToast } from "../ui/messages";

export const showErrorToast = (error: unknown) => showToast(formatError(error));

/** A button that ignores clicks while `onSend` is pending, and shows its error in a toast. */
export function CommandButton({
  onSend,
  ...button
}: ComponentProps<typeof Button> & { onSend: () => Promise<void> }) {
  const [isBusy, setBusy] = useState(false);
  const handleClick = async (event: MouseEvent) => {
    if (isBusy || isRepeatedClick(event)) return;
    setBusy(true);
    await onSend().catch(showErrorToast);
    setBusy(false);
  };
  return <Button {...button} aria-disabled={isBusy} onClick={handleClick} />;
}
