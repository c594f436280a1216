import { useId, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { CopyButton } from "../../ui/CopyButton";
import { Form } from "../../ui/Form";
import { Field, Select } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { Empty } from "../../ui/states";
import { createPersistentSignal } from "../../ui/storage";
import { MaxStartStack, type Status } from "../../wire/rooms";
import { LiveLedger } from "../dialogs/Ledger";
import type { Room } from "../room";
import { t } from "./ledger.strings";
import {
  formatChange,
  formatLedgerCsv,
  formatLedgerText,
  formatPayment,
  listPayments,
} from "./ledger-report";
import { parseChipValue } from "./payments";

/** It is stored with its room, because another game's value would give wrong payments. */
const storedChipValue = createPersistentSignal("chipValue", { roomId: "", text: "" });

export function LedgerSheet({ room }: { room: Room }) {
  const { status } = room.viewState.value;
  if (!status) return <Empty title={t("noLedger")} />;
  return (
    <>
      <LiveLedger room={room} />
      <Payments room={room} status={status} />
      <Changes status={status} />
      {room.isHost.value && status.state !== "ended" && <StackCorrection room={room} status={status} />}
    </>
  );
}

function Payments({ room, status }: { room: Room; status: Status }) {
  const { roomId, roomCode } = room.snapshot.value;
  const inputId = useId();
  const text = storedChipValue.value.roomId === roomId ? storedChipValue.value.text : "";
  const chipValue = parseChipValue(text);
  // "0" and "0." are prefixes of a valid value.
  const isInvalid = !chipValue && /[^0.,\s]/.test(text);
  const payments = listPayments(status, chipValue);
  return (
    <>
      <h3 class="eyebrow">{t("payments")}</h3>
      {payments.length === 0 ? (
        <p class="muted">{t("noPayments")}</p>
      ) : (
        <ul class="ledger-lines plain" aria-label={t("payments")}>
          {payments.map((payment) => (
            <li key={payment.fromUserId + payment.toUserId}>{formatPayment(status, payment)}</li>
          ))}
        </ul>
      )}
      <div class="field">
        <label for={inputId}>{t("chipValue")}</label>
        <input
          id={inputId}
          class="input"
          inputMode="decimal"
          autocomplete="off"
          value={text}
          aria-invalid={isInvalid}
          aria-describedby={`${inputId}-hint`}
          onInput={(event) => {
            storedChipValue.value = { roomId, text: event.currentTarget.value };
          }}
        />
        <p id={`${inputId}-hint`} class={isInvalid ? "bad small" : "muted small"}>
          {t(isInvalid ? "invalidChipValue" : "chipValueHint")}
        </p>
      </div>
      <div class="dialog-choices">
        <CopyButton label={t("copy")} text={formatLedgerText(status, roomCode, chipValue)} />
        <a
          class="button"
          download={`felt-${roomCode}-ledger.csv`}
          href={`data:text/csv;charset=utf-8,${encodeURIComponent(formatLedgerCsv(status, chipValue))}`}
        >
          <Icon name="download" />
          CSV
        </a>
      </div>
    </>
  );
}

function Changes({ status }: { status: Status }) {
  if (!status.changes?.length) return null;
  return (
    <>
      <h3 class="eyebrow">{t("changes")}</h3>
      <ul class="ledger-lines plain" aria-label={t("changes")}>
        {status.changes.toReversed().map((change) => (
          <li key={`${change.at}/${change.kind}/${change.userId}`}>
            <span>{formatChange(status, change)}</span>{" "}
            <span class="muted small">
              {change.pending ? t("pending") : t("fromHand", { handNumber: change.handNumber })}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}

function StackCorrection({ room, status }: { room: Room; status: Status }) {
  const [isOpen, setOpen] = useState(false);
  if (!isOpen) return <Button onClick={() => setOpen(true)}>{t("correctStack")}</Button>;

  async function adjustStack(getField: (name: string) => string) {
    const amount = Number(getField("sign")) * Number(getField("amount"));
    await room.sendRequest("game.adjustStack", { userId: getField("userId"), amount });
    setOpen(false);
  }
  // The ledger is ordered by result, which would reorder the options while the host chooses.
  const rows = status.ledger.toSorted((a, b) => a.displayName.localeCompare(b.displayName));
  return (
    <Form submit={t("applyCorrection")} onSubmit={adjustStack}>
      <h3 class="eyebrow">{t("correctStack")}</h3>
      <Select label={t("player")} name="userId" options={rows.map((row) => [row.userId, row.displayName])} />
      <div class="option-fields">
        <Select
          label={t("direction")}
          name="sign"
          options={[
            [1, t("add")],
            [-1, t("remove")],
          ]}
        />
        <Field label={t("chips")} name="amount" type="number" min={1} max={MaxStartStack} required />
      </div>
      <p class="muted small">{t("correctionHint")}</p>
    </Form>
  );
}
