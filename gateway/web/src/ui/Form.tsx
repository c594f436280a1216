import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./Button";
import { formatError } from "./errors";

export interface FormProps {
  /** The text of the submit button. */
  submit: string;
  secondary?: boolean;
  /** Receives a function that returns a field's value by name. A thrown error is displayed above the submit button. */
  onSubmit: (getField: (name: string) => string) => unknown;
  children?: ComponentChildren;
}

/** After a submission with Enter, the error message may be outside the viewport. */
const scrollIntoView = (element: HTMLElement | null) => {
  element?.scrollIntoView({ block: "nearest" });
};

/** A form that ignores submissions while `onSubmit` is pending, and displays its errors. */
export function Form({ submit, secondary, onSubmit, children }: FormProps) {
  const [isBusy, setBusy] = useState(false);
  const [errorMessage, setErrorMessage] = useState("");

  async function submitForm(form: HTMLFormElement) {
    const data = new FormData(form);
    setBusy(true);
    setErrorMessage("");
    try {
      await onSubmit((name) => String(data.get(name) ?? ""));
    } catch (error) {
      setErrorMessage(formatError(error));
    } finally {
      setBusy(false);
    }
  }

  return (
    <form
      class="stack"
      aria-busy={isBusy}
      onInput={() => setErrorMessage("")}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) void submitForm(event.currentTarget);
      }}
    >
      {children}
      {errorMessage && (
        <p class="bad" role="alert" ref={scrollIntoView}>
          {errorMessage}
        </p>
      )}
      <Button type="submit" tone={secondary ? undefined : "primary"} aria-disabled={isBusy}>
        {isBusy && <span class="spinner" />}
        {submit}
      </Button>
    </form>
  );
}
