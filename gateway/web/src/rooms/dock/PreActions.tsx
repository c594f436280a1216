import { useEffect, useState } from "preact/hooks";
import { getSeatName } from "../../table/names";
import type { TableView } from "../../table/view";
import { Button } from "../../ui/Button";
import { formatShortChips, isolateBidi } from "../../ui/format";
import { buildStreetKey, type PreAction } from "../match/pre-action";
import type { Room } from "../room";
import { Notice } from "./Notice";
import { t } from "./strings";

/** The dock of a player who is in the hand during another player's turn. */
export function PreActions({ room, table }: { room: Room; table: TableView }) {
  const ownSeat = table.seats.find((seat) => seat.id === room.ownSeat.value?.seatId);
  const callAmount = room.callAmount.value;
  const { actorSeat } = table;
  if (ownSeat?.stack === 0) return <Notice quiet title={t("youAreAllIn")} />;
  if (actorSeat === undefined) return null;
  if (actorSeat === ownSeat?.id) return <PendingActionNotice />;

  const renderOption = (kind: PreAction["kind"], label: string) => {
    const isSelected = room.preAction.value?.kind === kind;
    const togglePreAction = () => {
      room.preAction.value = isSelected ? undefined : { kind, callAmount, street: buildStreetKey(table) };
    };
    // Keyed by `label`, so that a press that starts at one call amount cannot select another.
    return (
      <Button key={label} class="ahead" aria-pressed={isSelected} onClick={togglePreAction}>
        {label}
      </Button>
    );
  };
  return (
    <Notice
      quiet
      title={t("waitingFor", { name: isolateBidi(getSeatName(table, actorSeat)) })}
      text={room.ownSeat.value?.status === "sitout" ? t("sitOutNext") : undefined}
    >
      {renderOption("checkFold", t(callAmount > 0 ? "foldInTurn" : "checkFold"))}
      {renderOption(
        "call",
        callAmount > 0 ? t("callInTurn", { amount: formatShortChips(callAmount) }) : t("checkInTurn"),
      )}
    </Notice>
  );
}

const SLOW_RESPONSE_MS = 500;

/** Shows a spinner if the response to an action takes longer than SLOW_RESPONSE_MS. */
function PendingActionNotice() {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_RESPONSE_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSlow ? <Notice isBusy title={t("sending")} /> : null;
}
