// The dock's rebuy and top-up controls.
import { Button } from "../../ui/Button";
import { isRepeatedClick } from "../../ui/Dialog";
import { getBuyInOffer, openBuyInSheet } from "../money/buy-in";
import type { Room } from "../room";
import { Notice } from "./Notice";
import { t } from "./strings";

const isAwaitingApproval = (room: Room) =>
  room.snapshot.value.admissions?.some(({ userId }) => userId === room.userId);

/** The dock of a player who has no chips and may rebuy. If the amount is fixed, the rebuy needs no sheet. */
export function Rebuy({ room }: { room: Room }) {
  const { minBuyIn, maxBuyIn } = room.snapshot.value.settings;
  const createRebuyHandler = (rebuy: boolean) => () => room.sendCommand("game.rebuy", { rebuy });
  if (isAwaitingApproval(room))
    return <Notice isBusy title={t("awaitingApproval")} text={t("awaitingApprovalText")} />;
  const isFixed = minBuyIn === maxBuyIn;
  return (
    <Notice title={t("outOfChips")} text={t("rebuyText")}>
      {room.ownLedgerRow.value?.deciding && (
        <Button onClick={createRebuyHandler(false)}>{t("declineRebuy")}</Button>
      )}
      <Button tone="primary" onClick={isFixed ? createRebuyHandler(true) : openBuyInSheet}>
        {isFixed ? t("rebuyAmount", { amount: maxBuyIn }) : t("rebuy")}
      </Button>
    </Notice>
  );
}

/** Offered to a player who is not in the hand. AdmissionBanner displays a top-up that awaits approval. */
export function TopUpButton({ room }: { room: Room }) {
  if (getBuyInOffer(room)?.kind !== "topUp" || isAwaitingApproval(room)) return null;
  // The button replaces Fold, so it ignores the second click of a double click.
  return (
    <Button tone="quiet" icon="plus" onClick={(event) => isRepeatedClick(event) || openBuyInSheet()}>
      {t("topUp")}
    </Button>
  );
}
