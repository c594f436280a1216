import { user } from "../../shell/session";
import { Button } from "../../ui/Button";
import type { IconName } from "../../ui/Icon";
import type { RequestType } from "../../wire/rooms";
import { stopWatching } from "../client";
import { hasPlayerOptions, PLAYER_OPTIONS_TITLE } from "../dock/PlayerOptions";
import { getDealInLabel } from "../dock/SitIn";
import { FAIRNESS_TITLE, isVerifierActive } from "../fairness/loader";
import { getBuyInOffer, openBuyInSheet } from "../money/buy-in";
import type { Room } from "../room";
import { closeDialog, createDialogOpener } from "./open";
import { t } from "./strings";

export function Menu({ room }: { room: Room }) {
  const { status } = room.viewState.value;
  const isHost = room.isHost.value;
  const isPlaying = status !== undefined && status.state !== "ended";
  const isSittingOut = room.ownSeat.value?.status === "sitout";
  const buyInOffer = getBuyInOffer(room);
  const isTournament = room.tournament.value !== undefined;
  const isPaused = status?.state === "paused";

  const renderItem = (icon: IconName, label: string, onClick: () => void) => (
    <Button icon={icon} onClick={onClick}>
      {label}
    </Button>
  );
  const createRequestHandler = (type: RequestType) => () => {
    room.sendCommand(type);
    closeDialog();
  };

  return (
    <>
      <div class="menu">
        {renderItem("invite", t("invite"), createDialogOpener("invite"))}
        {renderItem("user", t("players"), createDialogOpener("players"))}
        {isTournament
          ? renderItem("trophy", t("tournament"), createDialogOpener("tournament"))
          : renderItem("ledger", t("ledger"), createDialogOpener("ledger"))}
        {!room.isWatching && renderItem("history", t("pastHands"), createDialogOpener("history"))}
        {!room.isWatching && renderItem("chart", t("statistics"), createDialogOpener("statistics"))}
        {!room.isWatching && room.snapshot.value.earlierRooms?.length
          ? renderItem("trophy", t("earlierGames"), createDialogOpener("earlierGames"))
          : null}
        {!isHost && !isTournament && renderItem("log", t("tableRules"), createDialogOpener("settings"))}
        {isVerifierActive() && renderItem("check", FAIRNESS_TITLE, createDialogOpener("fairness"))}
        {renderItem("settings", t("preferences"), createDialogOpener("preferences"))}
        {!room.isSpectator.value &&
          status?.state !== "ended" &&
          hasPlayerOptions(room.snapshot.value.settings) &&
          renderItem("check", PLAYER_OPTIONS_TITLE, createDialogOpener("playerOptions"))}
        {buyInOffer && renderItem("plus", t(`purchase.${buyInOffer.kind}`), openBuyInSheet)}
        {!room.isWatching &&
          user.value?.guest &&
          renderItem("key", t("transfer"), createDialogOpener("transfer"))}
        {isPlaying &&
          !room.isSpectator.value &&
          renderItem(
            "rest",
            isSittingOut ? getDealInLabel(room) : t("sitOut"),
            createRequestHandler(isSittingOut ? "seat.sitIn" : "seat.sitOut"),
          )}
        {(room.isWatching || !isTournament) &&
          renderItem("exit", t("leave"), room.isWatching ? stopWatching : createDialogOpener("leave"))}
      </div>
      {isHost && status?.state !== "ended" && (
        <>
          <h3 class="eyebrow">{t("asHost")}</h3>
          <div class="menu">
            {renderItem("settings", t("stakes"), createDialogOpener("settings"))}
            {!status && renderItem("close", t("closeTable"), createDialogOpener("close"))}
            {isPlaying &&
              renderItem(
                isPaused ? "play" : "pause",
                t(isPaused ? "resume" : "pause"),
                createRequestHandler(isPaused ? "game.resume" : "game.pause"),
              )}
            {isPlaying && !status.ending && renderItem("flag", t("endGame"), createDialogOpener("end"))}
          </div>
        </>
      )}
    </>
  );
}
