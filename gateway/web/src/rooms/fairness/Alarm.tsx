import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { closeDialog, openDialog } from "../dialogs/open";
import { vibration } from "../preferences";
import { describeVerdict } from "./describe";
import { downloadProof } from "./download";
import type { HandRecord } from "./hand-record";
import { Shield } from "./Shield";
import type { FairnessSession } from "./session";
import { t } from "./strings";

const VIBRATION_PATTERN_MS = [400, 150, 400, 150, 400];
/** The dialog may open under a tap that was meant for an action button, so its own button is disabled this long. */
const DISMISS_DELAY_MS = 1000;

export function Alarm({ session }: { session: FairnessSession }) {
  const [record] = session.alarms.value;
  return record ? <AlarmDialog key={record.handId} session={session} record={record} /> : null;
}

function AlarmDialog({ session, record }: { session: FairnessSession; record: HandRecord }) {
  const [canDismiss, setCanDismiss] = useState(false);
  useEffect(() => {
    // Safari does not implement the Vibration API.
    if (vibration.value) navigator.vibrate?.(VIBRATION_PATTERN_MS);
    const timer = setTimeout(() => setCanDismiss(true), DISMISS_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  // A dialog that opens later, such as the standings after the last hand, would cover this one.
  useEffect(closeDialog, [openDialog.value]);
  const dismissAlarms = () => session.dismissAlarms();
  return (
    <Dialog title={t("alarmTitle")} onClose={dismissAlarms} persistent>
      <div class="fairness-alarm" role="alert">
        <Shield status="failed" />
        <p>
          <strong>
            {t("handAtTable", { handNumber: String(record.handNumber), roomCode: record.roomCode })}
          </strong>
          {describeVerdict(record)}
        </p>
      </div>
      <p>{t("alarmAdvice")}</p>
      <div class="stack tight">
        <Button tone="primary" icon="download" onClick={() => downloadProof(record)}>
          {t("saveEvidence")}
        </Button>
        <Button disabled={!canDismiss} onClick={dismissAlarms}>
          {t("acknowledge")}
        </Button>
      </div>
    </Dialog>
  );
}
