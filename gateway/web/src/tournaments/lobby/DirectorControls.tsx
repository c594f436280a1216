import { useState } from "preact/hooks";
import { FormDialog } from "../../dash/forms";
import { Button, IconButton } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { Field, Select } from "../../ui/fields";
import { isolateBidi } from "../../ui/format";
import type { BotKind } from "../../wire/rooms";
import { type EntrantView, MaxEntrants, MinEntrants, type View } from "../../wire/tournament";
import type { CommandSender } from "../api";
import { CommandButton, showErrorToast } from "../CommandButton";
import { t } from "./strings";

const BOT_NAMES: Record<BotKind, string> = {
  baseline: "Baseline",
  montecarlo: "Monte Carlo",
  solver: "Solver",
};

interface DirectorProps {
  view: View;
  sendCommand: CommandSender;
}

export function DirectorControls({ view, sendCommand }: DirectorProps) {
  const [dialogName, setDialogName] = useState<"bots" | "cancel">();
  const closeDialog = () => setDialogName(undefined);
  const isPaused = view.state === "paused";
  const hasEnoughEntrants = view.entrantCount >= MinEntrants;
  const addBots = async (getField: (name: string) => string) => {
    await sendCommand("bots", { count: Number(getField("count")), bot: getField("bot") });
    closeDialog();
  };
  return (
    <section class="director stack tight">
      <h2 class="eyebrow">{t("asDirector")}</h2>
      <div class="row">
        {view.state === "registering" ? (
          <CommandButton
            tone="primary"
            icon="play"
            disabled={!hasEnoughEntrants}
            onSend={() => sendCommand("start")}
          >
            {t("start")}
          </CommandButton>
        ) : (
          <CommandButton
            icon={isPaused ? "play" : "pause"}
            onSend={() => sendCommand(isPaused ? "resume" : "pause")}
          >
            {t(isPaused ? "resume" : "pause")}
          </CommandButton>
        )}
        {view.registrationOpen && view.entrantCount < MaxEntrants && (
          <Button icon="bot" onClick={() => setDialogName("bots")}>
            {t("addBots")}
          </Button>
        )}
        <Button tone="quiet" onClick={() => setDialogName("cancel")}>
          {t("cancel")}
        </Button>
      </div>
      {!hasEnoughEntrants && <p class="muted small">{t("tooFewEntrants")}</p>}
      {dialogName === "bots" && (
        <FormDialog title={t("addBots")} submit={t("add")} onSubmit={addBots} onClose={closeDialog}>
          <Field
            label={t("botCount")}
            name="count"
            type="number"
            min={1}
            max={MaxEntrants - view.entrantCount}
            defaultValue={1}
            required
          />
          <Select label={t("botKind")} name="bot" options={Object.entries(BOT_NAMES)} />
        </FormDialog>
      )}
      {dialogName === "cancel" && (
        <Confirm
          title={t("cancelTitle")}
          confirm={t("confirmCancel")}
          onConfirm={() => sendCommand("cancel").catch(showErrorToast)}
          onClose={closeDialog}
        >
          {t("cancelText")}
        </Confirm>
      )}
    </section>
  );
}

export function ManageButton({ entrant, onClick }: { entrant: EntrantView; onClick: () => void }) {
  if (entrant.removed) return null;
  return <IconButton icon="settings" label={t("manage", { name: entrant.displayName })} onClick={onClick} />;
}

/** The director's commands for one entrant. */
export function EntrantDialog({
  view,
  sendCommand,
  entrant,
  onClose,
}: DirectorProps & { entrant: EntrantView; onClose: () => void }) {
  const { userId, displayName, muted, isBot } = entrant;
  return (
    <Dialog title={isolateBidi(displayName)} onClose={onClose}>
      <p class="muted">{t(view.state === "registering" ? "removeBeforeStart" : "removeAfterStart")}</p>
      <div class="dialog-choices">
        {!isBot && view.settings.chat && (
          <CommandButton onSend={() => sendCommand("mute", { userId, enabled: !muted }).then(onClose)}>
            {t(muted ? "unmute" : "mute")}
          </CommandButton>
        )}
        <CommandButton tone="danger" onSend={() => sendCommand("remove", { userId }).then(onClose)}>
          {t("remove")}
        </CommandButton>
      </div>
    </Dialog>
  );
}
