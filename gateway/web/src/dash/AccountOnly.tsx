import type { ComponentChildren } from "preact";
import { accountDialog, user } from "../shell/session";
import { Button } from "../ui/Button";
import { Loading } from "../ui/states";
import { t } from "./strings";

/** Renders `children` for a registered user, and otherwise `reason` with sign-up and sign-in buttons. */
export function AccountOnly({ reason, children }: { reason: string; children: ComponentChildren }) {
  const currentUser = user.value;
  if (currentUser === undefined) return <Loading />;
  if (currentUser && !currentUser.guest) return children;
  const createDialogOpener = (dialog: "signIn" | "signUp") => () => {
    accountDialog.value = dialog;
  };
  return (
    <div class="stack">
      <p class="muted">{reason}</p>
      <div class="row">
        <Button tone="primary" onClick={createDialogOpener("signUp")}>
          {t("signUp")}
        </Button>
        <Button onClick={createDialogOpener("signIn")}>{t("signIn")}</Button>
      </div>
    </div>
  );
}
