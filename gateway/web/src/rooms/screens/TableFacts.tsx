import { formatCompactChips, formatCountdown } from "../../ui/format";
import { useNow } from "../../ui/useNow";
import type { Status } from "../../wire/rooms";
import { Fairness } from "../fairness/loader";
import type { MatchViewState } from "../match/view-state";
import type { Room } from "../room";
import { formatBlinds, formatSettings } from "../settings/summary";
import { t } from "./strings";

function formatHeading(roomCode: string, status?: Status): string {
  if (!status?.handNumber || status.state === "ended") return t("table", { roomCode });
  return status.ending ? t("lastHand") : t("hand", { handNumber: String(status.handNumber) });
}

/** The page's heading, with the hand number and the blinds. */
export function TableFacts({ room }: { room: Room }) {
  const { roomCode, settings } = room.snapshot.value;
  const viewState = room.viewState.value;
  const { status } = viewState;
  return (
    <div class="top-facts">
      <Fairness part="Mark" />
      <h1 class="clip">{formatHeading(roomCode, status)}</h1>
      <p class="muted">
        {status?.nextBlinds && status.state !== "ended" ? (
          <RisingBlinds viewState={viewState} />
        ) : (
          t("blinds", { blinds: formatBlinds(status ?? settings) })
        )}
      </p>
    </div>
  );
}

function RisingBlinds({ viewState: { status, blindsRiseAt = 0 } }: { viewState: MatchViewState }) {
  const now = useNow(1000);
  if (!status?.nextBlinds) return null;
  // The blind level timer runs only in the "playing" state.
  const remainingMs = status.state === "playing" ? blindsRiseAt - now : status.nextBlinds.inMs;
  const change = `${formatBlinds(status)} → ${formatBlinds(status.nextBlinds)}`;
  const countdown = formatCountdown(Math.max(0, remainingMs));
  // On a landscape phone, the top bar has no width for the next blinds.
  return (
    <>
      <span class="facts-long">
        {remainingMs > 0
          ? t("blindsRiseIn", { change, countdown })
          : t("blindsRiseNextHand", { change: `→ ${formatBlinds(status.nextBlinds)}` })}
      </span>
      <span class="facts-short">{`${formatBlinds(status, formatCompactChips)} ↑\u00a0${countdown}`}</span>
    </>
  );
}

/** The room code and settings, displayed on the table before the first hand. */
export function LobbySummary({ room }: { room: Room }) {
  const { roomCode, settings } = room.snapshot.value;
  return (
    <>
      <p class="table-code">
        <span class="sr-only">{t("tableCode")} </span>
        {roomCode}
      </p>
      <p class="table-stakes">{formatSettings(settings)}</p>
    </>
  );
}
