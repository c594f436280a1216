import { useState } from "preact/hooks";
import { Button, IconButton } from "../../ui/Button";
import { createDialogOpener } from "../dialogs/open";
import { describeVerdict } from "./describe";
import { getVerdict } from "./hand-record";
import { Shield } from "./Shield";
import type { FairnessSession } from "./session";
import { t } from "./strings";

const openSheet = createDialogOpener("fairness");

/** The shield beside the page's heading. */
export function Mark({ session }: { session: FairnessSession }) {
  const record = session.primaryResult.value;
  const status = record ? getVerdict(record).status : "pending";
  const text = t(`status.${status}`);
  const label = t("mark", { status: text });
  return (
    <button type="button" class="fairness-mark" aria-label={label} title={label} onClick={openSheet}>
      <Shield status={status} />
      {record && <span>{text}</span>}
    </button>
  );
}

/** Explains a result other than "verified with every secret". The banner of a failure cannot be dismissed. */
export function Banner({ session }: { session: FairnessSession }) {
  const [dismissedHandId, setDismissedHandId] = useState("");
  const record = session.primaryResult.value;
  const status = record ? getVerdict(record).status : "pending";
  const reason = record && describeVerdict(record);
  if (!reason || status === "pending" || (record.handId === dismissedHandId && !record.failure)) return null;
  return (
    <div class={`missed fairness-banner ${status}`} role="status">
      <p>
        <strong>{t(`banner.${status}`, { handNumber: String(record.handNumber) })}</strong>{" "}
        {!record.failure && reason}
      </p>
      {record.failure ? (
        <Button small onClick={openSheet}>
          {t("details")}
        </Button>
      ) : (
        <IconButton icon="close" label={t("dismiss")} onClick={() => setDismissedHandId(record.handId)} />
      )}
    </div>
  );
}
