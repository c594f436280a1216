import { useState } from "preact/hooks";
import { Snippet } from "../dash/components";
import { FormPanel } from "../dash/forms";
import { renderBdi } from "../i18n/tags";
import { MIN_PASSWORD_LENGTH } from "../shell/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/fields";
import { callAdminApi } from "./admin";
import { t } from "./strings";

/** 32 characters, without 0, 1, l and o. Its length divides 256, so a random byte selects uniformly. */
const PASSWORD_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789";

/** Returns 80 random bits as four groups of four characters. */
function generatePassword(): string {
  const generateGroup = () =>
    Array.from(
      crypto.getRandomValues(new Uint8Array(4)),
      (byte) => PASSWORD_ALPHABET[byte % PASSWORD_ALPHABET.length],
    ).join("");
  return Array.from({ length: 4 }, generateGroup).join("-");
}

export function PasswordReset() {
  const [result, setResult] = useState<{ user: string; password: string }>();
  const [resetCount, setResetCount] = useState(0);
  async function resetPassword(getField: (name: string) => string) {
    const request = { user: getField("user").trim(), password: getField("password") || generatePassword() };
    await callAdminApi("POST", "/api/operator/accounts/password", request);
    setResult(request);
    // A new key clears the form, so that Enter cannot repeat the reset.
    setResetCount(resetCount + 1);
  }
  const closeDialog = () => setResult(undefined);
  return (
    <>
      <FormPanel
        key={resetCount}
        title={t("reset.title")}
        submit={t("reset.submit")}
        secondary
        onSubmit={resetPassword}
      >
        <Field
          label={t("reset.account")}
          name="user"
          autocomplete="off"
          autocapitalize="none"
          hint={t("reset.accountHint")}
          required
        />
        <Field
          label={t("reset.newPassword")}
          name="password"
          autocomplete="off"
          autocapitalize="none"
          minLength={MIN_PASSWORD_LENGTH}
          hint={t("reset.newPasswordHint")}
        />
      </FormPanel>
      {result && (
        <Dialog title={t("reset.doneTitle")} persistent onClose={closeDialog}>
          <p class="muted wrap">{t.rich("reset.instructions", { name: result.user, bdi: renderBdi })}</p>
          <Snippet label={t("reset.password")} text={result.password} copy={t("reset.copy")} primary />
          <Button onClick={closeDialog}>{t("reset.close")}</Button>
        </Dialog>
      )}
    </>
  );
}
