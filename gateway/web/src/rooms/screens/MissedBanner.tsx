import { IconButton } from "../../ui/Button";
import type { Room } from "../room";
import { t } from "./strings";

/** Displays `room.missedSummary` until the player dismisses it or acts. */
export function MissedBanner({ room }: { room: Room }) {
  const summary = room.missedSummary.value;
  const dismissBanner = () => {
    room.missedSummary.value = "";
  };
  return (
    <div role="status">
      {summary && (
        <div class="missed">
          <p>
            <strong>{t("missed")}</strong> {summary}
          </p>
          <IconButton icon="close" label={t("dismiss")} onClick={dismissBanner} />
        </div>
      )}
    </div>
  );
}
