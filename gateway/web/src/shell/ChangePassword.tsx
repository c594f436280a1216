import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { showToast } from "../ui/messages";
import { t } from "./account.strings";
import { callApi } from "./api";
import { MIN_PASSWORD_LENGTH } from "./session";

export function ChangePassword({ onClose }: { onClose: () => void }) {
  async function changePassword(getField: (name: string) => string) {
    const body = { currentPassword: getField("currentPassword"), newPassword: getField("newPassword") };
    if (body.newPassword !== getField("repeatedPassword")) throw new Error(t("passwordsDiffer"));
    await callApi("POST", "/api/auth/password", { body });
    onClose();
    showToast(t("passwordChanged"));
  }
  return (
    <Dialog title={t("changePassword")} onClose={onClose}>
      <Form submit={t("changePassword")} onSubmit={changePassword}>
        <Field
          label={t("currentPassword")}
          name="currentPassword"
          type="password"
          autocomplete="current-password"
          required
          autofocus
        />
        <Field
          label={t("newPassword")}
          name="newPassword"
          type="password"
          autocomplete="new-password"
          minLength={MIN_PASSWORD_LENGTH}
          hint={t("newPasswordHint", { count: MIN_PASSWORD_LENGTH })}
          required
        />
        <Field
          label={t("repeatPassword")}
          name="repeatedPassword"
          type="password"
          autocomplete="new-password"
          required
        />
      </Form>
    </Dialog>
  );
}
