import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "./Button";
import { joinClasses } from "./classes";
import { MessageArea, modals } from "./MessageArea";
import { t } from "./strings";
import { useCloseOnBack } from "./useCloseOnBack";
import "./dialog.css";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** If true, a click on the backdrop does not close the dialog. For content that is shown only once. */
  persistent?: boolean;
  children: ComponentChildren;
}

/** Whether `event` is the second click of a double click, whose first click may have changed what is under the pointer. */
export const isRepeatedClick = (event: MouseEvent): boolean => event.detail > 1;

/** A modal dialog that is open while it is mounted. On a phone it is a bottom sheet. */
export function Dialog({ title, onClose, wide, persistent, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useCloseOnBack(onClose);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    modals.value = [...modals.peek(), titleId];
    return () => {
      modals.value = modals.peek().filter((id) => id !== titleId);
      queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      class={joinClasses("dialog", wide && "wide")}
      aria-labelledby={titleId}
      onClose={onClose}
      onMouseDown={(event) => {
        if (event.target === dialog.current && !persistent && !isRepeatedClick(event)) onClose();
      }}
    >
      <div class="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label={t("close")} onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll long text */}
      <div class="dialog-body stack" tabIndex={0}>
        {children}
      </div>
      <MessageArea modal={titleId} />
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The label of the confirmation button. */
  confirm: string;
  onConfirm: () => void;
}

/** A confirmation dialog for an irreversible action. */
export function Confirm({ confirm, onConfirm, children, ...dialog }: ConfirmProps) {
  const handleConfirm = (event: MouseEvent) => {
    if (isRepeatedClick(event)) return;
    dialog.onClose();
    onConfirm();
  };
  return (
    <Dialog {...dialog}>
      <p class="muted">{children}</p>
      <div class="dialog-choices">
        <Button onClick={dialog.onClose} autofocus>
          {t("cancel")}
        </Button>
        <Button tone="danger" onClick={handleConfirm}>
          {confirm}
        </Button>
      </div>
    </Dialog>
  );
}
