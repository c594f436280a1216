import type { ComponentChildren } from "preact";
import { HandLog } from "../../hand/HandLog";
import { Confirm, Dialog } from "../../ui/Dialog";
import { formatError } from "../../ui/errors";
import { Form } from "../../ui/Form";
import { showToast } from "../../ui/messages";
import { cancelJoin, exitRoom, pendingJoin } from "../client";
import { createLazyComponent } from "../create-lazy-component";
import { PLAYER_OPTIONS_TITLE, PlayerOptions } from "../dock/PlayerOptions";
import { FAIRNESS_TITLE, Fairness } from "../fairness/loader";
import { EarlierGames } from "../history/EarlierGames";
import { PastHands } from "../history/LazyPastHands";
import { getGameEndWarning } from "../match/departure";
import { getLastShownHandNumber } from "../match/view-state";
import { getBuyInOffer } from "../money/buy-in";
import type { Room } from "../room";
import { JoinBuyInForm } from "../screens/join-fields";
import { NicknameField } from "../screens/nickname";
import { takeSeat } from "../spectators/SpectatorDock";
import { TournamentPart } from "../tournament/loader";
import { Menu } from "./Menu";
import { closeDialog, openDialog } from "./open";
import { Standings } from "./Standings";
import { t } from "./strings";
import "./dialogs.css";

const BuyInSheet = createLazyComponent(async () => (await import("../money/BuyInForm")).BuyInSheet);
const ChatSheet = createLazyComponent(async () => (await import("../chat/ChatSheet")).ChatSheet);
const Invite = createLazyComponent(async () => (await import("./Invite")).Invite);
const LedgerSheet = createLazyComponent(async () => (await import("../money/LedgerSheet")).LedgerSheet);
const Players = createLazyComponent(async () => (await import("./Players")).Players);
const Preferences = createLazyComponent(async () => (await import("./Preferences")).Preferences);
const SettingsSheet = createLazyComponent(
  async () => (await import("../settings/SettingsSheet")).SettingsSheet,
);
const Statistics = createLazyComponent(async () => (await import("../stats/Statistics")).Statistics);
const TransferLink = createLazyComponent(async () => (await import("../devices/TransferLink")).TransferLink);

function describeLeaving(room: Room): string {
  const { status } = room.viewState.value;
  if (status) return t(status.state === "ended" ? "leaveAfterMatch" : "leaveDuringMatch");
  const hasOtherHumans = room.snapshot.value.seats.some((seat) => !seat.isBot && seat.userId !== room.userId);
  return t(hasOtherHumans ? "leaveLobby" : "leaveEmptyLobby");
}

export function RoomDialogs({ room }: { room: Room }) {
  const name = openDialog.value;
  const { status } = room.viewState.value;
  const isMyTurn = room.turn.value !== undefined;

  const renderDialog = (title: string, body: ComponentChildren) => (
    <Dialog key={name} title={title} onClose={closeDialog}>
      {isMyTurn && (
        <button type="button" class="button primary small your-turn" onClick={closeDialog}>
          {t("yourTurn")}
        </button>
      )}
      {body}
    </Dialog>
  );
  const renderConfirmation = (
    title: string,
    text: ComponentChildren,
    confirm: string,
    onConfirm: () => void,
  ) => (
    <Confirm key={name} title={title} confirm={confirm} onConfirm={onConfirm} onClose={closeDialog}>
      {text}
    </Confirm>
  );
  const createExitHandler = (request: "room.leave" | "room.close") => () =>
    room.sendRequest(request).then(
      () => exitRoom(),
      (error) => (status?.state === "ended" ? exitRoom() : showToast(formatError(error))),
    );

  const { roomCode = "", buyInRange } = pendingJoin.value ?? {};
  if (buyInRange) {
    return (
      <Dialog title={t("purchase.buyIn")} onClose={cancelJoin}>
        <JoinBuyInForm roomCode={roomCode} range={buyInRange} />
      </Dialog>
    );
  }

  switch (name) {
    case null:
      return null;
    case "menu":
      return renderDialog(t("menu"), <Menu room={room} />);
    case "invite":
      return renderDialog(
        t("inviteFriends"),
        room.tournament.value ? <TournamentPart part="InviteSheet" room={room} /> : <Invite room={room} />,
      );
    case "tournament":
      return renderDialog(t("tournament"), <TournamentPart part="Sheet" room={room} />);
    case "players":
      return renderDialog(t("players"), <Players room={room} />);
    case "settings":
      return renderDialog(t("settingsTitle"), <SettingsSheet room={room} />);
    case "ledger":
      return renderDialog(t("ledger"), <LedgerSheet room={room} />);
    case "buyIn":
      return renderDialog(t(`purchase.${getBuyInOffer(room)?.kind ?? "topUp"}`), <BuyInSheet room={room} />);
    case "chat":
      return renderDialog(t("chat"), <ChatSheet room={room} />);
    case "transfer":
      return renderDialog(t("transfer"), <TransferLink room={room} />);
    case "nickname":
      return renderDialog(
        t("takeSeat"),
        <Form submit={t("takeSeat")} onSubmit={(getField) => takeSeat(room, getField("nickname"))}>
          <NicknameField />
        </Form>,
      );
    case "standings":
      return renderDialog(t("finalStandings"), <Standings room={room} />);
    case "log":
      return renderDialog(t("handLog"), <HandLog lines={room.log.value} />);
    case "history":
      return renderDialog(
        t("pastHands"),
        <PastHands
          roomId={room.id}
          userId={room.userId}
          maxHandNumber={getLastShownHandNumber(room.viewState.value)}
        />,
      );
    case "statistics":
      return renderDialog(
        t("statistics"),
        <Statistics
          userId={room.userId}
          room={{ id: room.id, maxHandNumber: getLastShownHandNumber(room.viewState.value) }}
        />,
      );
    case "earlierGames":
      return renderDialog(
        t("earlierGames"),
        <EarlierGames games={room.snapshot.value.earlierRooms?.toReversed() ?? []} userId={room.userId} />,
      );
    case "playerOptions":
      return renderDialog(PLAYER_OPTIONS_TITLE, <PlayerOptions room={room} />);
    case "fairness":
      return renderDialog(FAIRNESS_TITLE, <Fairness part="Sheet" />);
    case "preferences":
      return renderDialog(t("preferences"), <Preferences />);
    case "end":
      return renderConfirmation(t("endTitle"), t("endText"), t("endGame"), () =>
        room.sendCommand("game.endMatch"),
      );
    case "leave": {
      const warning = getGameEndWarning(status, room.userId);
      const text = warning ? (
        <>
          <strong class="bad">{warning}</strong> {t("sitOutInstead")}
        </>
      ) : (
        describeLeaving(room)
      );
      return renderConfirmation(
        t("leaveTitle"),
        text,
        t(warning ? "leaveAndEnd" : "leave"),
        createExitHandler("room.leave"),
      );
    }
    case "close":
      return renderConfirmation(
        t("closeTitle"),
        t("closeText"),
        t("closeTable"),
        createExitHandler("room.close"),
      );
  }
}
