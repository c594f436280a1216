// The dock of a seated player who is not being dealt in.
import { Button } from "../../ui/Button";
import { formatShortChips } from "../../ui/format";
import type { Room } from "../room";
import { Notice } from "./Notice";
import { t } from "./strings";

const formatBigBlind = (room: Room) => formatShortChips(room.viewState.value.status?.bigBlind ?? 0);

/** Returns the label of the sit-in button, which includes the big blind if the player must post one. */
export const getDealInLabel = (room: Room): string =>
  room.ownLedgerRow.value?.owesBigBlind ? t("postAndPlay", { amount: formatBigBlind(room) }) : t("dealMeIn");

export function DealInButton({ room }: { room: Room }) {
  return (
    <Button tone="primary" onClick={() => room.sendCommand("seat.sitIn", { waitForBigBlind: false })}>
      {getDealInLabel(room)}
    </Button>
  );
}

function WaitButton({ room }: { room: Room }) {
  return (
    <Button onClick={() => room.sendCommand("seat.sitIn", { waitForBigBlind: true })}>
      {t("waitForBigBlind")}
    </Button>
  );
}

export function SittingOut({ room }: { room: Room }) {
  const text = room.blindsOffAbsentPlayers.value ? t("blindedOffText") : t("sittingOutText");
  return (
    <Notice title={t("sittingOut")} text={text}>
      {room.ownLedgerRow.value?.owesBigBlind && <WaitButton room={room} />}
      <DealInButton room={room} />
    </Notice>
  );
}

/** For a newcomer or a player who missed the big blind: post one in the next hand, or wait for it. */
export function BigBlindChoice({ room }: { room: Room }) {
  if (room.ownLedgerRow.value?.waitingForBigBlind) {
    return (
      <Notice title={t("waitingForBigBlind")} text={t("waitingForBigBlindText")}>
        <DealInButton room={room} />
      </Notice>
    );
  }
  return (
    <Notice title={t("inNextHand")} text={t("entryPostText", { amount: formatBigBlind(room) })}>
      <WaitButton room={room} />
    </Notice>
  );
}
