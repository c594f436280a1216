import { Panel } from "../dash/components";
import { FormPanel } from "../dash/forms";
import { Form } from "../ui/Form";
import { Field, Select } from "../ui/fields";
import { showToast } from "../ui/messages";
import type { KickRequest, KickResult } from "../wire/operator";
import { callAdminApi } from "./admin";
import { PasswordReset } from "./PasswordReset";
import { t } from "./strings";

export function KickForm({ userId, onDone }: { userId?: string; onDone?: () => void }) {
  async function kickUser(getField: (name: string) => string) {
    const request: KickRequest = { userId: getField("user").trim(), reason: getField("reason") || undefined };
    const result = await callAdminApi<KickResult>("POST", "/api/operator/kick", request);
    if (!result.userId) throw new Error(t("kick.noUser"));
    if (!result.kicked) throw new Error(t("kick.notConnected"));
    showToast(t("kick.done"));
    onDone?.();
  }
  return (
    <Form submit={t("kick.action")} secondary onSubmit={kickUser}>
      <Field
        label={t("kick.user")}
        name="user"
        defaultValue={userId}
        autocomplete="off"
        autocapitalize="none"
        hint={t("kick.userHint")}
        required
      />
      <Field label={t("kick.reason")} name="reason" maxLength={200} hint={t("kick.reasonHint")} />
    </Form>
  );
}

export function UserAdmin() {
  async function setAccess(getField: (name: string) => string) {
    const disabled = getField("access") === "bar";
    await callAdminApi("POST", "/api/operator/accounts/disable", {
      user: getField("account").trim(),
      disabled,
    });
    showToast(disabled ? t("access.disabled") : t("access.enabled"));
  }
  return (
    <div class="columns">
      <Panel title={t("kick.action")}>
        <KickForm />
      </Panel>
      <PasswordReset />
      <FormPanel title={t("access.title")} submit={t("access.submit")} secondary onSubmit={setAccess}>
        <Field
          label={t("access.account")}
          name="account"
          autocomplete="off"
          hint={t("access.accountHint")}
          required
        />
        <Select
          label={t("access.label")}
          name="access"
          options={[
            ["bar", t("access.disable")],
            ["allow", t("access.enable")],
          ]}
        />
      </FormPanel>
    </div>
  );
}
