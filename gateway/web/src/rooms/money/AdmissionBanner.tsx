import { Button } from "../../ui/Button";
import { isRepeatedClick } from "../../ui/Dialog";
import { isolateBidi } from "../../ui/format";
import type { Room } from "../room";
import { t } from "../screens/strings";

/** Shows the host the oldest request that awaits approval, and any other player their own. */
export function AdmissionBanner({ room }: { room: Room }) {
  const { admissions = [], settings } = room.snapshot.value;
  const isHost = room.isHost.value;
  const admission = admissions.find(
    ({ userId, kind }) => isHost || (userId === room.userId && kind !== "join"),
  );
  if (!admission) return <div role="status" />;

  const { userId, displayName, kind } = admission;
  const amount =
    admission.amount ?? Math.min(Math.max(settings.startStack, settings.minBuyIn), settings.maxBuyIn);
  // The second click of a double click would decide the next request.
  const createDecisionHandler = (enabled: boolean) => (event: MouseEvent) =>
    isRepeatedClick(event) || room.sendCommand("room.admit", { userId, enabled });
  return (
    <div role="status">
      <div class="missed banner">
        {isHost ? (
          <>
            <p>
              {t(`admission.${kind}`, { name: isolateBidi(displayName), amount })}{" "}
              {admissions.length > 1 && (
                <span class="muted">{t("moreAdmissions", { count: admissions.length - 1 })}</span>
              )}
            </p>
            <Button small onClick={createDecisionHandler(false)}>
              {t("decline")}
            </Button>
            <Button small tone="primary" onClick={createDecisionHandler(true)}>
              {t("approve")}
            </Button>
          </>
        ) : (
          <p>{t("awaitingChips", { amount })}</p>
        )}
      </div>
    </div>
  );
}
