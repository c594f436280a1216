import { Shell } from "../../shell/Shell";
import { loadUser, user } from "../../shell/session";
import { Button } from "../../ui/Button";
import { Loading } from "../../ui/states";
import { useHash } from "../../ui/useHash";
import { type Ack, KickedExpired, KickedLogout } from "../../wire/rooms";
import { cancelJoin, kickReason, pendingJoin, previousRoom, room, socket } from "../client";
import { createLazyComponent } from "../create-lazy-component";
import { isTvMode, isWatching, TRANSFER_HASH_PREFIX, targetRoomCode } from "../room-url";
import { needsNickname } from "../spectators/anonymous";
import { JoinScreen } from "./JoinScreen";
import { JoinBuyInForm } from "./join-fields";
import { RoomScreen } from "./RoomScreen";
import { t } from "./strings";

const TvScreen = createLazyComponent(async () => (await import("../spectators/TvScreen")).TvScreen);
const TransferScreen = createLazyComponent(
  async () => (await import("../devices/TransferScreen")).TransferScreen,
);

const isDisconnected = () => ["replaced", "kicked"].includes(socket.connectionState.value);

/** The page at /texas-holdem/: the room, or else a step of joining one. */
export function PlayPage() {
  const current = previousRoom.value ?? room.value;
  if (current && !isDisconnected()) {
    const Screen = current.isWatching && isTvMode.value ? TvScreen : RoomScreen;
    return <Screen key={current.id} room={current} />;
  }
  return (
    <Shell>
      <div class="entrance stack">
        <Entrance />
      </div>
    </Shell>
  );
}

function Entrance() {
  const hash = useHash();
  const roomCode = targetRoomCode.value;
  if (!roomCode && hash.startsWith(TRANSFER_HASH_PREFIX)) return <TransferScreen hash={hash} />;
  if (isDisconnected()) return <DisconnectedNotice />;
  if (pendingJoin.value) return <PendingJoin ack={pendingJoin.value} />;
  const isConnecting = user.value === undefined || (roomCode && (isWatching.value || !needsNickname.value));
  return isConnecting ? <ConnectingNotice /> : <JoinScreen />;
}

function PendingJoin({ ack: { roomCode = "", buyInRange } }: { ack: Ack }) {
  return (
    <>
      <h1>{t("table", { roomCode })}</h1>
      {buyInRange ? (
        <JoinBuyInForm roomCode={roomCode} range={buyInRange} />
      ) : (
        <Loading>{t("awaitingApproval")}</Loading>
      )}
      <Button tone="quiet" onClick={cancelJoin}>
        {t("cancel")}
      </Button>
    </>
  );
}

function ConnectingNotice() {
  const roomCode = targetRoomCode.value;
  return (
    <>
      <h1>{roomCode ? t("table", { roomCode }) : t("homeGame")}</h1>
      <Loading>{t(socket.connectionState.value === "lost" ? "unreachable" : "connecting")}</Loading>
    </>
  );
}

function DisconnectedNotice() {
  const isReplaced = socket.connectionState.value === "replaced";
  const reason = kickReason.value;
  const isSignedOut = reason === KickedLogout || reason === KickedExpired;
  const reconnectSocket = () => {
    socket.open();
    loadUser().catch(() => {});
  };
  return (
    <>
      <h1>{t(isReplaced ? "replacedTitle" : "kickedTitle")}</h1>
      <p class="muted" role="alert">
        {isReplaced ? t("replaced") : isSignedOut ? t("sessionEnded") : t("kicked", { reason })}
      </p>
      <Button tone="primary" onClick={reconnectSocket}>
        {t(isReplaced && !isWatching.value ? "playHere" : "reconnect")}
      </Button>
    </>
  );
}
