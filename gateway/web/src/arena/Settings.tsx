import { useState } from "preact/hooks";
import { FormDialog } from "../dash/forms";
import { callApi } from "../shell/api";
import { Button } from "../ui/Button";
import { Field, Toggle } from "../ui/fields";
import type { NewKey, Player } from "../wire/arena";
import { KeyDialog } from "./KeyDialog";
import { t } from "./strings";

export const MAX_NAME_LENGTH = 40;
const MAX_SIGNATURE_LENGTH = 140;

export function PublicToggle(props: { checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <Toggle hint={t("settings.publicHint")} {...props}>
      {t("settings.public")}
    </Toggle>
  );
}

/** The owner's buttons on a player's page, and their dialogs. */
export function OwnerActions({ player, onChange }: { player: Player; onChange: () => void }) {
  const [openDialog, setOpenDialog] = useState<"settings" | "rotate" | NewKey>();
  const closeDialog = () => setOpenDialog(undefined);
  const rotateKey = async () =>
    setOpenDialog(await callApi<NewKey>("POST", `/api/players/${player.urlId}/key`));
  return (
    <>
      <Button icon="key" onClick={() => setOpenDialog("rotate")}>
        {t("key.new")}
      </Button>
      <Button icon="settings" onClick={() => setOpenDialog("settings")}>
        {t("settings.open")}
      </Button>
      {openDialog === "settings" && <Settings player={player} onChange={onChange} onClose={closeDialog} />}
      {openDialog === "rotate" && (
        <FormDialog
          title={t("key.replaceTitle")}
          onClose={closeDialog}
          submit={t("key.replace")}
          onSubmit={rotateKey}
        >
          <p class="muted">{t("key.replaceWarning")}</p>
        </FormDialog>
      )}
      {typeof openDialog === "object" && (
        <KeyDialog player={player} secret={openDialog} onClose={closeDialog} />
      )}
    </>
  );
}

function Settings({
  player,
  onChange,
  onClose,
}: {
  player: Player;
  onChange: () => void;
  onClose: () => void;
}) {
  const [isPublic, setPublic] = useState(player.isPublic);
  const [isActive, setActive] = useState(player.isActive);
  async function saveSettings(getField: (name: string) => string) {
    const body = { name: getField("name"), signature: getField("signature"), isPublic, isActive };
    await callApi("PATCH", `/api/players/${player.urlId}`, { body });
    onChange();
    onClose();
  }
  return (
    <FormDialog
      title={t("settings.title")}
      onClose={onClose}
      submit={t("settings.save")}
      onSubmit={saveSettings}
    >
      <Field label={t("name")} name="name" defaultValue={player.name} maxLength={MAX_NAME_LENGTH} required />
      <Field
        label={t("settings.signature")}
        name="signature"
        defaultValue={player.signature}
        maxLength={MAX_SIGNATURE_LENGTH}
        hint={t("settings.signatureHint")}
      />
      <PublicToggle checked={isPublic} onChange={setPublic} />
      <Toggle checked={isActive} onChange={setActive} hint={t("settings.activeHint")}>
        {t("settings.active")}
      </Toggle>
    </FormDialog>
  );
}
