import { useState } from "preact/hooks";
import { Status } from "../dash/components";
import { FormDialog } from "../dash/forms";
import { Avatar } from "../table/Avatar";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { Field, Select } from "../ui/fields";
import { type Bot, DefaultHands, MaxHands, type Table } from "../wire/lab";
import { callLabApi, handleResult } from "./api";
import { t } from "./strings";

const PACES: [number, string][] = [
  [0, t("start.fast")],
  [800, t("start.slow")],
];

export const formatTableName = ({ id, fixed }: Table) => t("table.name", { id: fixed ? id : id.slice(-5) });

export function Connection({ connected }: { connected: boolean }) {
  return (
    <Status tone={connected ? "good" : undefined}>
      {connected ? t("bots.connected") : t("bots.offline")}
    </Status>
  );
}

export function TableStatus({ table: { state } }: { table: Table }) {
  if (state === "idle") return <Status>{t("table.idle")}</Status>;
  return state === "running" ? (
    <Status tone="good">{t("table.playing")}</Status>
  ) : (
    <Status tone="warn">{t("table.waiting")}</Status>
  );
}

interface SeatsProps {
  table: Table;
  /** The signed-in user's bots. */
  bots: Bot[];
  onChange: () => void;
  /** Adds a link to the table page, and navigates to it after starting a match. */
  hasWatchLink?: boolean;
}

/** A table's two seats, with the controls available to the current user. */
export function Seats({ table, bots, onChange, hasWatchLink }: SeatsProps) {
  const [openDialog, setOpenDialog] = useState<"start" | "stop" | "close" | number>();
  const closeDialog = () => setOpenDialog(undefined);
  const [path, page] = [`tables/${table.id}`, `/lab/tables/${table.id}`];
  const isIdle = table.state === "idle";
  const ownSeat = table.seats.find((seat) => bots.some((bot) => bot.id === seat.botId));
  const isReady = table.seats.every((seat) => seat.connected);
  const unseatedBots = bots.filter((bot) => !bot.tableId);

  async function seatBot(getField: (name: string) => string) {
    await callLabApi("PUT", `${path}/seats/${openDialog}`, { botId: getField("bot") });
    closeDialog();
    onChange();
  }
  async function startMatch(getField: (name: string) => string) {
    await callLabApi("POST", `${path}/start`, {
      hands: Number(getField("hands")),
      paceMs: Number(getField("pace")),
    });
    closeDialog();
    if (hasWatchLink) location.assign(page);
    else scrollTo(0, 0);
  }

  return (
    <>
      <div class="rows">
        {table.seats.map((seat) => (
          <div key={seat.seat} class="line">
            {seat.name ? <Avatar name={seat.name} isBot /> : <span class="free-seat" />}
            <span class="line-main" title={seat.strategy}>
              {seat.name ? <bdi class="clip">{seat.name}</bdi> : <span class="muted">{t("seats.free")}</span>}
              {seat.house ? (
                <span class="small muted">{t("seats.houseBot")}</span>
              ) : (
                seat.name && <Connection connected={seat.connected} />
              )}
            </span>
            {!seat.botId && !ownSeat && unseatedBots.length > 0 && (
              <Button small onClick={() => setOpenDialog(seat.seat)}>
                {t("seats.seatBot")}
              </Button>
            )}
            {seat === ownSeat && isIdle && (
              <Button
                small
                tone="quiet"
                onClick={() => handleResult(callLabApi("DELETE", `${path}/seats/${seat.seat}`), onChange)}
              >
                {t("seats.leave")}
              </Button>
            )}
          </div>
        ))}
      </div>
      {ownSeat && isIdle && !isReady && <p class="small muted">{t("seats.notReady")}</p>}
      <div class="row">
        {ownSeat && isIdle && (
          <Button small tone="primary" icon="play" disabled={!isReady} onClick={() => setOpenDialog("start")}>
            {t("start.open")}
          </Button>
        )}
        {ownSeat && !isIdle && (
          <Button small tone="danger" onClick={() => setOpenDialog("stop")}>
            {t("stop.open")}
          </Button>
        )}
        {hasWatchLink && (
          <a class="button small" href={page}>
            {t("table.watch")}
          </a>
        )}
        {hasWatchLink && table.mine && isIdle && (
          <Button small tone="quiet" onClick={() => setOpenDialog("close")}>
            {t("table.close")}
          </Button>
        )}
      </div>
      {typeof openDialog === "number" && (
        <FormDialog
          title={t("seats.seatBot")}
          onClose={closeDialog}
          submit={t("seats.take")}
          onSubmit={seatBot}
        >
          <Select label={t("bot")} name="bot" options={unseatedBots.map((bot) => [bot.id, bot.name])} />
        </FormDialog>
      )}
      {openDialog === "start" && (
        <FormDialog
          title={t("start.title")}
          onClose={closeDialog}
          submit={t("start.submit")}
          onSubmit={startMatch}
        >
          <Field
            label={t("hands")}
            name="hands"
            type="number"
            min={1}
            max={MaxHands}
            defaultValue={DefaultHands}
            hint={t("start.handsHint")}
            required
          />
          <Select label={t("start.pace")} name="pace" options={PACES} />
        </FormDialog>
      )}
      {openDialog === "close" && (
        <Confirm
          title={t("table.closeTitle")}
          confirm={t("table.closeConfirm")}
          onClose={closeDialog}
          onConfirm={() => handleResult(callLabApi("DELETE", path), onChange)}
        >
          {t("table.closeWarning", { table: formatTableName(table) })}
        </Confirm>
      )}
      {openDialog === "stop" && (
        <Confirm
          title={t("stop.title")}
          confirm={t("stop.confirm")}
          onClose={closeDialog}
          onConfirm={() => handleResult(callLabApi("POST", `${path}/stop`), onChange)}
        >
          {t("stop.warning")}
        </Confirm>
      )}
    </>
  );
}
