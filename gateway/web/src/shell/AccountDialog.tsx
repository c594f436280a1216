import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { renderBdi } from "../i18n/tags";
import { createLazyComponent } from "../rooms/create-lazy-component";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { addErrorMessages } from "../ui/errors";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { t } from "./account.strings";
import { ChangePassword } from "./ChangePassword";
import {
  accountDialog,
  authenticateUser,
  MIN_PASSWORD_LENGTH,
  signInWarning,
  signOut,
  type User,
  user,
} from "./session";

addErrorMessages(t);

const Statistics = createLazyComponent(async () => (await import("../rooms/stats/Statistics")).Statistics);

const createDialogOpener = (dialog: typeof accountDialog.value) => () => {
  accountDialog.value = dialog;
};
const closeDialog = createDialogOpener(null);

/** Renders the dialog selected by `accountDialog`. */
export function AccountDialog() {
  const dialog = accountDialog.value;
  if (dialog === "account") return user.value ? <Account currentUser={user.value} /> : null;
  if (dialog === "password") return <ChangePassword onClose={closeDialog} />;
  if (dialog === "signIn" || (dialog === "signUp" && !user.value?.guest))
    return (
      <RequireConfirmation>
        <Credentials key={dialog} isNew={dialog === "signUp"} />
      </RequireConfirmation>
    );
  return dialog && <Credentials isNew />;
}

/** Renders `children` once the user has confirmed `signInWarning`, or at once if it is unset. */
function RequireConfirmation({ children }: { children: ComponentChildren }) {
  const [isConfirmed, setConfirmed] = useState(false);
  if (isConfirmed || !signInWarning.value) return children;
  return <Warning title={t("switchTitle")} submit={t("signInAnyway")} onSubmit={() => setConfirmed(true)} />;
}

function Warning({ title, submit, onSubmit }: { title: string; submit: string; onSubmit: () => unknown }) {
  return (
    <Dialog title={title} onClose={closeDialog}>
      <p>{signInWarning.value}</p>
      <Button tone="primary" onClick={closeDialog} autofocus>
        {t("cancel")}
      </Button>
      <Form submit={submit} secondary onSubmit={onSubmit} />
    </Dialog>
  );
}

function Credentials({ isNew }: { isNew: boolean }) {
  async function submitCredentials(getField: (name: string) => string) {
    const body = { username: getField("username").trim(), password: getField("password") };
    const displayName = getField("displayName").trim();
    await authenticateUser(isNew ? "register" : "login", displayName ? { ...body, displayName } : body);
    closeDialog();
  }

  return (
    <Dialog title={isNew ? t("signUpTitle") : t("signIn")} onClose={closeDialog}>
      {!isNew && user.value?.guest && (
        <p class="panel small" role="note">
          {t.rich("guestSignInNote", { name: user.value.displayName, bdi: renderBdi })}
        </p>
      )}
      <Form submit={isNew ? t("signUp") : t("signIn")} onSubmit={submitCredentials}>
        <Field
          label={t("username")}
          name="username"
          autocomplete="username"
          autocapitalize="none"
          required
          autofocus
        />
        <Field
          label={t("password")}
          name="password"
          type="password"
          autocomplete={isNew ? "new-password" : "current-password"}
          minLength={isNew ? MIN_PASSWORD_LENGTH : undefined}
          hint={isNew ? t("passwordHint", { count: MIN_PASSWORD_LENGTH }) : t("forgotPassword")}
          required
        />
        {isNew && (
          <Field
            label={t("displayName")}
            name="displayName"
            autocomplete="nickname"
            hint={t("displayNameHint")}
            defaultValue={user.value?.displayName}
          />
        )}
      </Form>
      <Button tone="quiet" onClick={createDialogOpener(isNew ? "signIn" : "signUp")}>
        {isNew ? t("haveAccount") : t("needAccount")}
      </Button>
    </Dialog>
  );
}

function Account({ currentUser }: { currentUser: User }) {
  const [isConfirming, setConfirming] = useState(false);
  const [isViewingStatistics, setViewingStatistics] = useState(false);
  const endSession = () => signOut().then(closeDialog);
  if (isConfirming)
    return <Warning title={t("signOutTitle")} submit={t("signOutAnyway")} onSubmit={endSession} />;
  if (isViewingStatistics)
    return (
      <Dialog key="statistics" title={t("statistics")} onClose={closeDialog}>
        <Statistics userId={currentUser.id} />
      </Dialog>
    );
  return (
    <Dialog title={currentUser.displayName} onClose={closeDialog}>
      {currentUser.guest && (
        <>
          <p class="muted">{t("guestNote")}</p>
          <Button tone="primary" onClick={createDialogOpener("signUp")}>
            {t("signUpTitle")}
          </Button>
          <Button onClick={createDialogOpener("signIn")}>{t("signInToAccount")}</Button>
        </>
      )}
      <Button icon="chart" onClick={() => setViewingStatistics(true)}>
        {t("statistics")}
      </Button>
      {!currentUser.guest && <Button onClick={createDialogOpener("password")}>{t("changePassword")}</Button>}
      <Form
        submit={t("signOut")}
        secondary
        onSubmit={() => (signInWarning.value ? setConfirming(true) : endSession())}
      />
    </Dialog>
  );
}
