import "../styles/shared.css";
import "./shell.css";
import "../rooms/seat-warning";
import { type ComponentChildren, render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { formatError } from "../ui/errors";
import { MessageArea } from "../ui/MessageArea";
import { showToast } from "../ui/messages";
import { ErrorState } from "../ui/states";
import { useLoad } from "../ui/useLoad";
import { accountDialog, loadUser, watchSession } from "./session";
import { t } from "./strings";

const USER_RETRY_MS = 2000;

function ErrorBoundary({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary(reportError);
  return error ? <ErrorState message={t("pageError")} onRetry={() => location.reload()} /> : children;
}

/** Downloads the account dialog when it is first opened. */
function LazyAccountDialog() {
  const isOpen = accountDialog.value !== null;
  const { data } = useLoad(String(isOpen), async () =>
    isOpen
      ? import("./AccountDialog").catch((error) => {
          accountDialog.value = null;
          showToast(formatError(error));
        })
      : undefined,
  );
  return data ? <data.AccountDialog /> : null;
}

function loadUserWithRetry(): void {
  loadUser().catch(() => setTimeout(loadUserWithRetry, USER_RETRY_MS));
}

/** Renders `page` with the shared styles, the account dialog and the message area, and starts loading the user. */
export function mountPage(title: string, page: ComponentChildren): void {
  document.title = title;
  loadUserWithRetry();
  watchSession();
  render(
    <>
      <ErrorBoundary>{page}</ErrorBoundary>
      <LazyAccountDialog />
      <MessageArea />
    </>,
    document.getElementById("app") ?? document.body,
  );
}
