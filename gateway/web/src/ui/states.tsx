// Loading, empty and error states.

import type { ComponentChildren } from "preact";
import { Button } from "./Button";
import { t } from "./strings";
import type { LoadResult } from "./useLoad";
import "./states.css";

export function Loading({ children = t("loading") }: { children?: ComponentChildren }) {
  return (
    <div class="state muted" role="status">
      <span class="spinner" />
      {children}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="state">
      <strong>{title}</strong>
      {children && <div class="muted">{children}</div>}
    </div>
  );
}

export function ErrorState({ message, onRetry }: { message: string; onRetry?: () => void }) {
  return (
    <div class="state" role="alert">
      <p class="bad">{message}</p>
      {onRetry && <Button onClick={onRetry}>{t("retry")}</Button>}
    </div>
  );
}

/** Renders the loading state, the error with a retry button, or `children(value.data)`. */
export function Await<T>({
  value,
  children,
}: {
  value: LoadResult<T>;
  children: (data: T) => ComponentChildren;
}) {
  if (value.error !== undefined) return <ErrorState message={value.error} onRetry={value.reload} />;
  return value.data === undefined ? <Loading /> : children(value.data);
}
