import { useState } from "preact/hooks";
import { Snippet } from "../dash/components";
import { formatWinRate } from "../dash/format";
import { FormDialog } from "../dash/forms";
import { renderBdi, renderCode } from "../i18n/tags";
import { Button, IconButton } from "../ui/Button";
import { Confirm, Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { type Bot, type BotList, type BotToken, type CreatedBot, MaxBotName, MaxStrategy } from "../wire/lab";
import { callLabApi, handleResult } from "./api";
import { Connection } from "./Seats";
import { t } from "./strings";

type DialogState =
  { kind: "create" } | { kind: "edit" | "rotate" | "delete"; bot: Bot } | ({ kind: "token" } & BotToken);

/** Lists an account's bots, with dialogs to create, edit and delete them and to rotate their tokens. */
export function Bots({ bots, wsUrl, onChange }: BotList & { onChange: () => void }) {
  const [openDialog, setOpenDialog] = useState<DialogState>();
  const closeDialog = () => setOpenDialog(undefined);
  const showToken = (token: BotToken) => {
    setOpenDialog({ kind: "token", ...token });
    onChange();
  };
  const editedBot = openDialog?.kind === "edit" ? openDialog.bot : undefined;
  async function saveBot(getField: (name: string) => string) {
    const body = { name: getField("name"), strategy: getField("strategy") };
    if (!editedBot) return showToken(await callLabApi<CreatedBot>("POST", "bots", body));
    await callLabApi("PATCH", `bots/${editedBot.id}`, body);
    closeDialog();
    onChange();
  }

  return (
    <>
      {bots.length === 0 && <p class="muted">{t("bots.empty")}</p>}
      <div class="rows">
        {bots.map((bot) => (
          <div key={bot.id} class="line">
            <span class="line-main">
              <bdi class="clip">{bot.name}</bdi>
              <span class="small muted">
                <Connection connected={bot.connected} /> ·{" "}
                {bot.tableId ? (
                  <a href={`/lab/tables/${bot.tableId}`}>{t("bots.seated")}</a>
                ) : (
                  t("bots.unseated")
                )}
              </span>
              {bot.record.hands > 0 && (
                <span class="small muted">
                  {t("bots.record", { winRate: formatWinRate(bot.record.bbPer100), count: bot.record.hands })}
                </span>
              )}
            </span>
            <IconButton
              icon="settings"
              label={t("bots.manageNamed", { name: bot.name })}
              onClick={() => setOpenDialog({ kind: "edit", bot })}
            />
          </div>
        ))}
      </div>
      <Button
        tone={bots.length === 0 ? "primary" : undefined}
        icon="plus"
        onClick={() => setOpenDialog({ kind: "create" })}
      >
        {t("bots.new")}
      </Button>
      {bots.length > 0 && <Snippet label={t("token.address")} text={wsUrl} copy={t("token.copyShort")} />}

      {(openDialog?.kind === "create" || editedBot) && (
        <Dialog title={editedBot ? t("bots.manage") : t("bots.new")} onClose={closeDialog}>
          <Form submit={editedBot ? t("bots.save") : t("bots.create")} onSubmit={saveBot}>
            <Field
              label={t("bots.name")}
              name="name"
              defaultValue={editedBot?.name}
              maxLength={MaxBotName}
              autocomplete="off"
              required
              autofocus
            />
            <Field
              label={t("bots.strategy")}
              name="strategy"
              defaultValue={editedBot?.strategy}
              maxLength={MaxStrategy}
              hint={t("bots.strategyHint")}
            />
          </Form>
          {editedBot && (
            <div class="pair">
              <Button icon="key" onClick={() => setOpenDialog({ kind: "rotate", bot: editedBot })}>
                {t("token.new")}
              </Button>
              <Button tone="danger" onClick={() => setOpenDialog({ kind: "delete", bot: editedBot })}>
                {t("bots.delete")}
              </Button>
            </div>
          )}
        </Dialog>
      )}
      {openDialog?.kind === "rotate" && (
        <FormDialog
          title={t("token.replaceTitle")}
          onClose={closeDialog}
          submit={t("token.replace")}
          onSubmit={() => callLabApi<BotToken>("POST", `bots/${openDialog.bot.id}/token`).then(showToken)}
        >
          <p class="muted">{t("token.replaceWarning")}</p>
        </FormDialog>
      )}
      {openDialog?.kind === "delete" && (
        <Confirm
          title={t("bots.deleteTitle")}
          confirm={t("bots.deleteConfirm")}
          onClose={closeDialog}
          onConfirm={() => handleResult(callLabApi("DELETE", `bots/${openDialog.bot.id}`), onChange)}
        >
          {t.rich("bots.deleteWarning", { name: openDialog.bot.name, bdi: renderBdi })}
        </Confirm>
      )}
      {openDialog?.kind === "token" && (
        <Dialog title={t("token.title")} onClose={closeDialog} persistent>
          <p class="muted">
            {t.rich("token.instructions", {
              code: renderCode,
              a: (children) => (
                <a href="/bot-starter.zip" download="bot-starter.zip">
                  {children}
                </a>
              ),
            })}
          </p>
          <Snippet label={t("token.label")} text={openDialog.token} copy={t("token.copy")} primary />
          <Snippet label={t("token.address")} text={openDialog.wsUrl} copy={t("token.copyAddress")} />
          <Snippet
            label={t("token.command")}
            text={`npm install && FELT_URL='${openDialog.wsUrl}' FELT_TOKEN=${openDialog.token} npm start`}
            copy={t("token.copyCommand")}
          />
        </Dialog>
      )}
    </>
  );
}
