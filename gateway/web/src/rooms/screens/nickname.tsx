import { Field } from "../../ui/fields";
import { needsNickname, signInWithNickname } from "../spectators/anonymous";
import { t } from "./nickname.strings";

export function NicknameField() {
  return (
    <Field label={t("nickname")} name="nickname" autocomplete="nickname" autocapitalize="words" required />
  );
}

/** Signs in as a guest with the value of NicknameField, unless the user has a nickname. */
export async function ensureNickname(getField: (name: string) => string): Promise<void> {
  if (needsNickname.value) await signInWithNickname(getField("nickname"));
}
